#include "embedded/unit_catch2_harness_hpp.hpp"
#include "embedded/unit_native_harness_hpp.hpp"
#include "judging/unit/native.hpp"

namespace grader::unit {
namespace {

/// The problem's own copy of the one header of version 2, or null.
const SourceFile* provided_catch(const SuiteSources& sources) {
  for (const auto* files : {&sources.program.files, &sources.other_tests, &sources.tests}) {
    for (const SourceFile& file : *files) {
      if (file.provided && fs::path(file.name).filename() == "catch.hpp") return &file;
    }
  }
  return nullptr;
}

Strings catch2_libraries(const SuiteSources& sources) {
  if (provided_catch(sources) != nullptr) return {};
  if (!installed_header("catch2/catch_all.hpp").empty()) return {"Catch2"};
  if (installed_header("catch2/catch.hpp").empty()) throw not_installed("Catch2", "catch2");
  return {};
}

/// Gives tests that were written for either version the one that is there.
std::string catch_header(const SuiteSources& sources) {
  const SourceFile* own = provided_catch(sources);
  const std::string third = own != nullptr ? "" : installed_header("catch2/catch_all.hpp");
  const std::string path = own != nullptr  ? "../" + own->name
                           : third.empty() ? installed_header("catch2/catch.hpp")
                                           : third;
  constexpr const char* as_third = R"(namespace Catch {
using Detail::Approx;
namespace Matchers {
using Impl::MatcherBase;
inline StdString::ContainsMatcher ContainsSubstring(const std::string& text) { return Contains(text); }
}
})";
  constexpr const char* as_second = R"(#include <catch2/reporters/catch_reporter_registrars.hpp>
using Catch::Approx;
namespace Catch { using namespace Matchers; })";
  return fmt::format("#pragma once\n// {}\n#include \"{}\"\n{}\n",
                     own != nullptr ? "" : identity_of(path), path,
                     third.empty() ? as_third : as_second);
}

Suite build_for_catch2(const SuiteSources& given, Workshop& workshop, const std::stop_token& stop) {
  SuiteSources sources = given;
  Files own = harness_files("catch2_harness.hpp", embedded::unit_catch2_harness_hpp);
  own[harness_path("grader_catch.hpp")] = catch_header(given);
  std::string harness = "#include \"catch2_harness.hpp\"\n";
  Files framework;
  for (auto* files : {&sources.program.files, &sources.other_tests, &sources.tests}) {
    std::erase_if(*files,
                  [](const SourceFile& file) { return contains(file.name, "catch_amalgamated"); });
    for (SourceFile& file : *files) {
      if (file.provided && fs::path(file.name).filename() == "catch.hpp") {
        framework[file.name] = file.text;
        continue;
      }
      for (const std::string& name : includes_of(file.text)) {
        const bool is_catch =
            name.starts_with("catch2/") ||
            is_one_of(fs::path(name).filename().string(), {"catch.hpp", "catch_amalgamated.hpp"});
        if (is_catch && !contains(name, "..") && !name.starts_with('/'))
          own[harness_path(name)] = "#include <grader_catch.hpp>\n";
      }
      // The harness holds the framework itself, which takes seconds to compile.
      file.text = replace_all(file.text, "define CATCH_CONFIG_MAIN", "define GRADER_CATCH_MAIN");
      if (files == &sources.tests && contains(file.text, "define CATCH_CONFIG_RUNNER"))
        file.text += "\n" + std::exchange(harness, "");
    }
  }
  return build_native(sources, {harness, own, framework}, workshop, stop);
}

}  // namespace

const Adapter& catch2_adapter() {
  static const Adapter made{catch2_libraries,
                            build_for_catch2,
                            {std::string(embedded::unit_native_harness_hpp),
                             std::string(embedded::unit_catch2_harness_hpp)}};
  return made;
}

}  // namespace grader::unit
