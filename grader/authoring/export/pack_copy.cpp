// An ICPC package, as it is but for what it took from its surroundings.

#include "authoring/export/packing.hpp"
#include "problems/formats/package.hpp"

namespace grader {

void pack_copy(Packing& packing) {
  const Problem& problem = packing.problem;
  NamedFiles files = Package(problem.folder, problem.folder).contents();
  std::vector<Tool> jury;
  for (const Validator& validator : problem.validators) jury.push_back(validator.tool);
  for (const Checker* checker : problem.checkers()) jury.push_back(checker->tool);
  const auto is_its_header = [](const SourceFile& file) { return file.name == "testlib.h"; };
  for (const Tool& tool : jury) {
    const std::optional<fs::path>& header =
        tool.testlib ? tool.testlib : packing.tests.workshop().config().testlib;
    const fs::path folder = is_folder(tool.source) ? tool.source : tool.source.parent_path();
    const std::vector<SourceFile> sources = packing.tests.tools().source(tool).files;
    if (header && std::any_of(sources.begin(), sources.end(), is_its_header))
      files.emplace((folder / "testlib.h").lexically_relative(problem.folder), *header);
  }
  for (const auto& [name, file] : files) {
    std::string content = open_file(file).text();
    // An archive may have lost the files' modes.
    const bool is_script = is_one_of(file.filename().string(), {"build", "run"}) ||
                           (!name.starts_with("data/") && content.starts_with("#!"));
    packing.add(name, std::move(content), is_script);
  }
}

}  // namespace grader
