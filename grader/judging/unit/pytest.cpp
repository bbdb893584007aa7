#include "embedded/unit_pytest_harness_py.hpp"
#include "judging/unit/suite.hpp"

namespace grader::unit {
namespace {

std::string settings_file(const Layout& layout) {
  for (const char* name : {"pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"}) {
    if (layout.data.contains(name)) return name;
  }
  return "";
}

Suite build_for_pytest(const SuiteSources& sources, Workshop& workshop,
                       const std::stop_token& stop) {
  Layout layout = layout_of(sources);
  for (const auto* files : {&sources.program.files, &sources.tests}) {
    for (const SourceFile& file : *files) {
      if (!file.provided) layout.sources.push_back(file.name);  // so that a slip is a compile error
    }
  }
  layout.data = layout.files;  // tests expect to find the sources where they run
  layout.files[harness_path("run.py")] = embedded::unit_pytest_harness_py;
  layout.entry = program_folder + ("/" + harness_path("run.py"));
  Strings arguments{settings_file(layout)};
  for (const SourceFile& test : sources.tests) {
    if (!is_one_of(fs::path(test.name).filename().string(), {"conftest.py", "__init__.py"}))
      arguments.push_back(test.name);
  }
  const Language& language = *sources.program.language;
  Recipe recipe = workshop.plan_as(language, {&language, {}, std::move(layout), {}, {}}, stop);
  return {workshop.build(std::move(recipe), stop), arguments};
}

}  // namespace

const Adapter& pytest_adapter() {
  static const Adapter made{[](const SuiteSources& /*sources*/) { return Strings{"pytest"}; },
                            build_for_pytest,
                            {std::string(embedded::unit_pytest_harness_py)},
                            std::chrono::seconds(1),
                            mebibytes(32)};
  return made;
}

}  // namespace grader::unit
