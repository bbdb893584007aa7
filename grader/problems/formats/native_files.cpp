#include "problems/formats/native_files.hpp"

#include <fnmatch.h>
#include "languages/make.hpp"
#include "problems/formats/package.hpp"
#include "problems/model/handed_in.hpp"
#include "support/base/names.hpp"

namespace grader {
namespace {

MakeRule read_make_rule(const Node& node, const Problem& problem) {
  MakeRule rule;
  if (node.kind() == Node::Kind::map) {
    node.allow_only({"make", "program"});
    if (const Node* target = node.find("make")) rule.target = target->text();
    if (const Node* program = node.find("program")) rule.program = inner_path(*program);
    if (rule.target.starts_with('-')) throw node.error(tr("'{}' is not a name", rule.target));
  } else {
    node.choice({"make"});
  }
  const auto is_there = [&](const std::string& name) {
    const auto fits = [&](const std::string& wanted) {
      return fnmatch(wanted.c_str(), name.c_str(), 0) == 0;
    };
    return problem.provided.contains(name) || std::ranges::any_of(problem.submit, fits);
  };
  if (std::ranges::none_of(makefile_names(), is_there))
    throw node.error(tr("make needs a Makefile; list one under 'provided' or 'submit'"));
  return rule;
}

void read_building(const Node& root, Problem& problem) {
  if (const Node* node = root.find("build")) problem.make = read_make_rule(*node, problem);
  if (const Node* node = root.find("leaks"))
    problem.checks_leaks = node->choice({"ignore", "fail"}) == 1;
  const Node* start = root.find("start");
  if (start == nullptr) return;
  problem.start = inner_path(*start);
  if (!problem.provided.contains(problem.start) && !is_one_of(problem.start, problem.submit))
    throw start->error(tr("'{}' is neither under 'provided' nor under 'submit'", problem.start));
}

}  // namespace

std::string inner_path(const Node& node) {
  const fs::path path = fs::path(composed(replace_all(node.text(), "\\", "/"))).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == ".." || path == ".")
    throw node.error(tr("'{}' is not the name of a file inside the problem's folder", node.text()));
  return path.has_filename() ? path : path.parent_path();
}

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
      // An editor's or Python's copy may be of a hidden file.
      const bool is_backup =
          file.string().ends_with('~') || file.string().ends_with('#') ||
          is_one_of(file.extension().string(), {".bak", ".orig", ".old", ".save", ".pyc"});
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
  read_building(root, problem);
}

}  // namespace grader
