#include "judging/unit/native.hpp"

#include <set>

#include "embedded/unit_native_harness_hpp.hpp"
#include "languages/family.hpp"

namespace grader::unit {
namespace {

bool includes_framework(const SourceFile& file) {
  return std::ranges::any_of(includes_of(file.text), [](const std::string& name) {
    return contains_any(name, {"gtest/", "gmock/", "catch2/", "catch.hpp", "catch_amalgamated"});
  });
}

class NativeBuilder {
 public:
  NativeBuilder(SuiteSources sources, Workshop& workshop, const std::stop_token& stop)
      : sources_(std::move(sources)), workshop_(workshop), stop_(stop) {
    const Language& own = *sources_.program.language;
    cpp_ = own.family == "cpp" ? &own : &workshop.config().language("cpp");
    std::set<std::string> included;
    for (const auto& [name, text] : layout_of(sources_).files) {
      for (const std::string& path : includes_of(text)) included.insert(fs::path(path).filename());
    }
    for (auto* files : {&sources_.program.files, &sources_.tests, &sources_.other_tests}) {
      for (SourceFile& file : *files)
        file.support |= included.contains(fs::path(file.name).filename());
    }
    // A provided file may be a part of the tests, such as their `main`. So may an open one with no
    // test.
    const auto is_of_tests = [](const SourceFile& file) {
      return file.provided && !file.support && includes_framework(file);
    };
    if (!sources_.tests.empty())
      std::ranges::copy_if(sources_.program.files, std::back_inserter(sources_.tests), is_of_tests);
    std::erase_if(sources_.program.files, is_of_tests);
    std::ranges::copy_if(
        sources_.other_tests, std::back_inserter(sources_.tests), [](const SourceFile& file) {
          return !contains_any(file.text, {"TEST(", "TEST_F(", "TEST_P(", "TEST_CASE", "SCENARIO"});
        });
  }

  Suite build(const NativeHarness& native) {
    const auto& [harness, own_files, framework] = native;
    Files beside_program = sources_.program.data;
    for (const SourceFile& file : sources_.program.files) {
      if (file.support) beside_program[file.name] = file.text;
    }
    Files beside_tests = beside_program;
    for (const auto* files : {&sources_.other_tests, &sources_.tests}) {
      for (const SourceFile& file : *files) beside_tests[file.name] = file.text;
    }
    for (const auto& [name, text] : own_files) beside_tests[name] = text;
    Files beside_harness = own_files;
    beside_harness.insert(framework.begin(), framework.end());
    if (!harness.empty() && !sources_.tests.empty() &&
        !compile({harness_path("harness.cpp"), harness}, beside_harness, {"-O0", "-w"}))
      throw JudgeError(
          tr("the harness of the unit tests does not compile:\n{}", suite_.build.output));
    const std::size_t first = objects_.size();
    for (const SourceFile& file : sources_.program.files) {
      if (!compile(file, beside_program, {"-g1"})) return suite_;
    }
    const std::size_t last = objects_.size();
    for (const SourceFile& file : sources_.tests) {
      if (!compile(file, beside_tests, {"-O0", "-g1", "-w"})) return suite_;
    }
    // The tests come before the program, so that one of its own cannot take the place of theirs.
    std::rotate(objects_.begin() + static_cast<std::ptrdiff_t>(first),
                objects_.begin() + static_cast<std::ptrdiff_t>(last), objects_.end());
    if (!sources_.tests.empty()) link();
    return suite_;
  }

 private:
  Build run_compiler(const Language& language, Layout layout) {
    for (const std::string& flag : sources_.settings.flags) {
      if (language.family == "cpp" || !contains(flag, "++")) layout.flags.push_back(flag);
    }
    return workshop_.build(
        workshop_.plan_as(language, {&language, {}, std::move(layout), {}, {}}, stop_), stop_);
  }

  bool compile(const SourceFile& file, const Files& beside, const Strings& flags) {
    if (file.support) return true;
    Layout layout;
    layout.files = beside;
    layout.add_source(layout.main = file.name, file);
    layout.flags = flags;
    layout.flags.emplace_back("-c");
    std::set<std::string> folders;
    for (const auto& [name, text] : beside) {
      if (is_header(name))
        folders.insert(*fs::path(name).begin() == name ? "." : fs::path(name).begin()->string());
    }
    for (const std::string& folder : folders)
      layout.flags.insert(layout.flags.end(), {"-idirafter", program_folder + ("/" + folder)});
    Language language = file.name.ends_with(".c") ? workshop_.config().language("c") : *cpp_;
    language.precompiled_headers.clear();
    language.linkers.clear();
    Build build = run_compiler(language, std::move(layout));
    suite_.build.output += build.output;
    suite_.build.notes = build.notes;
    if (build.program)
      objects_.emplace_back(file.name + ".o",
                            extract(build.program->bundle.packed, "program").value().text());
    return build.program.has_value();
  }

  void link() {
    Layout layout;
    for (auto& [name, bytes] : objects_) layout.add_source(name, {name, std::move(bytes)});
    layout.files[layout.main = "none"];
    layout.data = sources_.program.data;
    layout.libraries = sources_.program.libraries;
    layout.flags = {"-Wl,--wrap=main,--wrap=__cxa_throw"};
    int mains = 0;
    bool has_own_main = false;
    for (const auto* files : {&sources_.program.files, &sources_.tests}) {
      for (const SourceFile& file : *files) {
        if (mention_of("main", file, syntax_of(*cpp_)) < 2) continue;
        mains += file.support ? 2 : 1;  // a header may be included twice
        has_own_main |=
            files == &sources_.tests && contains_any(file.text, {"RUN_ALL_TESTS", "Session"});
      }
    }
    if (mains > 1)
      layout.flags.emplace_back("-Wl,--allow-multiple-definition");  // the first counts
    const std::string warnings = suite_.build.output;
    suite_.build = run_compiler(*cpp_, std::move(layout));
    std::string said;  // GoogleTest can send results to a host, which a static program cannot find
    for (const std::string_view line : split_lines(suite_.build.output)) {
      if (!contains_any(line, {"StreamingListener::SocketWriter", "Using 'getaddrinfo'"}))
        said.append(line).append("\n");
    }
    suite_.build.output = warnings + said;
    suite_.arguments = {has_own_main ? "own" : "usual",
                        sources_.settings.runs_disabled ? "all" : "enabled"};
  }

  SuiteSources sources_;
  Workshop& workshop_;
  const std::stop_token& stop_;
  const Language* cpp_;
  std::vector<std::pair<std::string, std::string>> objects_;
  Suite suite_;
};

}  // namespace

Suite build_native(const SuiteSources& sources, const NativeHarness& harness, Workshop& workshop,
                   const std::stop_token& stop) {
  return NativeBuilder(sources, workshop, stop).build(harness);
}

Files harness_files(const std::string& name, std::string_view text) {
  return {{harness_path(name), std::string(text)},
          {harness_path("native_harness.hpp"), std::string(embedded::unit_native_harness_hpp)}};
}

Strings includes_of(std::string_view text) {
  Strings names;
  for (const std::string_view line : split_lines(text)) {
    const std::size_t start = line.find_first_of("<\"");
    if (trim(line).starts_with('#') && start != std::string::npos &&
        contains(line.substr(0, start), "include"))
      names.emplace_back(line.substr(start + 1, line.find_first_of(">\"", start + 1) - start - 1));
  }
  return names;
}

std::string installed_header(const std::string& name) {
  const Strings found = paths_matching({"/usr/local/include/" + name, "/usr/include/" + name});
  return found.empty() ? "" : found.front();
}

}  // namespace grader::unit
