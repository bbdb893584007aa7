#include "testset/toolbox.hpp"

#include <set>

#include "base/display.hpp"

namespace grader {
namespace {

/// Adds the headers in `folder` and in the folders directly inside it.
void add_headers(const fs::path& folder, Submission& program, Bytes limit) {
  if (!is_folder(folder)) return;
  std::set<std::string> present;
  for (const SourceFile& file : program.files) present.insert(file.name);
  for (const fs::path& entry : list_folder(folder)) {
    for (const fs::path& file : is_folder(entry) ? list_folder(entry) : std::vector{entry}) {
      const std::string name = file.lexically_relative(folder);
      if (!is_header(file) || present.contains(name)) continue;
      program.files.push_back({name, read_text_file(file, limit), true});
    }
  }
}

}  // namespace

std::string name_of(const Recipe& recipe) {
  return recipe.layout.with_original_names(recipe.layout.main);
}

Submission Toolbox::source(const Tool& tool) const {
  const Config& config = workshop_.config();
  Submission program = read_submission({tool.source}, std::nullopt, config);
  if (!is_c_or_cpp(program.language->family)) return program;
  for (const fs::path& folder : tool.header_folders)
    add_headers(folder, program, config.source_limit);
  return program;
}

const Recipe& Toolbox::recipe(const Tool& tool, const std::optional<Signature>& signature,
                              const std::stop_token& stop) {
  return recipes_.get(tool.source, [&] { return workshop_.plan(source(tool), signature, stop); });
}

const Program& Toolbox::program(const Recipe& recipe, const std::stop_token& stop) {
  return programs_.get(recipe.key, [&] {
    Build build = workshop_.build(recipe, stop);
    if (build.program) return std::move(*build.program);
    throw JudgeError(tr("the problem's {} does not compile:\n{}{}",
                        "문제의 {}이(가) 컴파일되지 않습니다:\n{}{}", name_of(recipe),
                        shorten(build.output, 2000),
                        build.notes.empty() ? Message{} : build.notes.front()));
  });
}

}  // namespace grader
