#include "judging/unit/suite.hpp"

#include "support/base/hash.hpp"

namespace grader::unit {
namespace {

void add_libraries(SuiteSources& sources) {
  std::ranges::copy(adapter_of(sources.settings.framework).libraries(sources),
                    std::back_inserter(sources.program.libraries));
}

}  // namespace

const Adapter& adapter_of(Framework framework) {
  if (framework == Framework::pytest) return pytest_adapter();
  if (framework == Framework::junit) return junit_adapter();
  return framework == Framework::catch2 ? catch2_adapter() : googletest_adapter();
}

Suite build_suite(SuiteSources sources, Workshop& workshop, const std::stop_token& stop) {
  add_libraries(sources);
  return adapter_of(sources.settings.framework).build(sources, workshop, stop);
}

std::string key_of(SuiteSources sources, Workshop& workshop, const std::stop_token& stop) {
  add_libraries(sources);
  const FrameworkSettings& settings = sources.settings;
  const Language& language = *sources.program.language;
  Hasher hasher;
  hasher.add(workshop.plan_as(language, {&language, {}, layout_of(sources), {}, {}}, stop).key);
  hasher.add(adapter_of(settings.framework).harness).add(settings.flags);
  for (const SourceFile& test : sources.tests) hasher.add(test.name);
  return hasher.add(settings.runs_disabled ? "all" : "enabled").digest();
}

Layout layout_of(const SuiteSources& sources) {
  Layout layout;
  layout.files = layout.data = sources.program.data;
  layout.libraries = sources.program.libraries;
  for (const auto* files : {&sources.program.files, &sources.other_tests, &sources.tests}) {
    for (const SourceFile& file : *files) layout.files[file.name] = file.text;
  }
  if (!sources.program.files.empty()) layout.main = sources.program.files.front().name;
  return layout;
}

bool mentions(const SuiteSources& sources, std::string_view text) {
  const auto holds = [&](const SourceFile& file) { return contains(file.text, text); };
  return std::ranges::any_of(sources.tests, holds) ||
         std::ranges::any_of(sources.other_tests, holds) ||
         std::ranges::any_of(sources.program.files,
                             [&](const SourceFile& file) { return file.provided && holds(file); });
}

JudgeError not_installed(const std::string& name, const std::string& package) {
  return JudgeError(
      tr("{} is not installed; on Debian or Ubuntu, install it with: sudo apt install {}", name,
         package));
}

}  // namespace grader::unit
