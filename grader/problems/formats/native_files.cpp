#include "problems/formats/native_files.hpp"

#include "problems/formats/package.hpp"
#include "problems/model/handed_in.hpp"
#include "support/base/names.hpp"

namespace grader {
namespace {

std::string inner_path(const Node& node) {
  const fs::path path = fs::path(composed(replace_all(node.text(), "\\", "/"))).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == ".." || path == ".")
    throw node.error(tr("'{}' is not the name of a file inside the problem's folder", node.text()));
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace

NamedFiles read_named_files(const Node& list, const fs::path& folder) {
  NamedFiles files;
  for (const Node& item : one_or_list(list)) {
    const std::string name = inner_path(item);
    const fs::path home =
        fs::exists(folder / "provided" / name) || name == "provided" ? folder / "provided" : folder;
    const fs::path path = name == "provided" ? home : home / name;
    if (!fs::exists(path)) {
      throw item.error(tr("there is no '{}' in {}{}", name, folder.string(),
                          suggestion(name, list_names(folder))));
    }
    if (!is_beneath(resolve(path), resolve(folder)))
      throw item.error(tr("'{}' is not the name of a file inside the problem's folder", name));
    for (const fs::path& file : is_folder(path) ? files_in(path) : std::vector{path}) {
      // An editor's copy may be of a hidden file.
      const bool is_backup = file.string().ends_with('~') ||
                             is_one_of(file.extension().string(), {".bak", ".orig", ".old"});
      if (!is_backup || file == path) files[file.lexically_relative(home)] = file;
    }
  }
  return files;
}

void read_provided_code(const Node& root, Problem& problem) {
  if (const Node* list = root.find("provided"))
    problem.provided = read_named_files(*list, problem.folder);
  if (const Node* list = root.find("libraries")) {
    for (const Node& item : one_or_list(*list)) {
      const auto is_usual = [](char c) { return is_name_letter(c) || contains("-+.", {&c, 1}); };
      if (item.text().empty() || !std::ranges::all_of(item.text(), is_usual))
        throw item.error(tr("'{}' is not a name", item.text()));
      problem.libraries.push_back(item.text());
    }
  }
  const Node* list = root.find("submit");
  for (const Node& item : list != nullptr ? one_or_list(*list) : std::vector<Node>{}) {
    problem.submit.push_back(inner_path(item));
    if (!is_own_path(problem.submit.back(), problem)) continue;
    throw item.error(
        tr("'{}' is one of the problem's own files, so a student's would not be used; "
           "put a file for students to start from in starter/",
           item.text()));
  }
}

}  // namespace grader
