#include "authoring/scaffold.hpp"

#include <map>

#include "problems/input/description/expression.hpp"
#include "support/base/display.hpp"
#include "support/base/error.hpp"

namespace grader {
namespace {

/// Every file beneath `folder`, by its relative name.
void collect(const fs::path& folder, const fs::path& prefix,
             std::map<std::string, std::string>& files) {
  for (const fs::path& entry : list_folder(folder)) {
    if (is_folder(entry)) {
      collect(entry, prefix / entry.filename(), files);
    } else {
      files[prefix / entry.filename()] = read_file(entry, mebibytes(1));
    }
  }
}

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

}  // namespace

Written init_set(const fs::path& folder, const fs::path& templates, const Encoding& encoding) {
  std::map<std::string, std::string> files;
  collect(templates / "set", "", files);
  files["config.yaml"] += "\n# How to read sources, tests and rosters that are not UTF-8.\n";
  files["config.yaml"] += encoding.name.empty() ? "# encoding: windows-1252\n"
                                                : "encoding: " + lower_case(encoding.name) + "\n";
  // Git keeps no empty folder.
  for (const char* name : {"problems", "reference", "generators"})
    files[fs::path(name) / ".gitkeep"] = "";
  Written written{folder, {}, {}, tr("Next: cd {} && grader new my-problem", folder.string())};
  for (const auto& [name, text] : files) {
    const bool present = is_present(folder / name);
    (present ? written.kept : written.created).push_back(name);
    if (!present) create_file(folder / name, text);
  }
  return written;
}

Written new_problem(const fs::path& set, const std::string& id, const std::string& kind,
                    const fs::path& templates) {
  constexpr std::size_t longest_id = 64;
  if (id.empty() || id.size() > longest_id || id[0] == '-' ||
      !input::is_name("_" + replace_all(id, "-", "")) || printable(id) != id) {
    throw InputError(
        tr("'{}' cannot be an id; use up to {} letters, digits, - and _", id, longest_id));
  }
  std::map<std::string, std::string> own;
  collect(templates / kind, "", own);
  // What each of these names, a file or a folder, goes to the set's reference/.
  const std::map<std::string, std::string> moved{
      {"reference.cpp", id + ".cpp"}, {"reference", id}, {"brute-force.cpp", id + "-brute.cpp"}};
  std::map<std::string, std::string> files;
  for (auto& [name, text] : own) {
    for (const auto& [old_name, new_name] : moved) {
      for (const char* end : {" ", "\n"}) {
        if (name == "problem.yaml")
          text = replace_all(text, ": " + old_name + end, ": " + new_name + end);
      }
    }
    const std::string first = name.substr(0, name.find('/'));
    files[moved.contains(first) ? "reference/" + moved.at(first) + name.substr(first.size())
                                : "problems/" + id + "/" + name] = text;
  }
  Strings needed{"problems/" + id};
  for (const auto& [name, text] : files) needed.push_back(name);
  for (const std::string& name : needed) {
    if (!is_present(set / name)) continue;
    throw InputError(tr("{} exists already; choose another id", (set / name).string()));
  }
  Written written{set, {}, {}, tr("Next: edit these files, then run: grader verify {}", id)};
  for (const auto& [name, text] : files) {
    create_file(set / name, text);
    written.created.push_back(name);
  }
  return written;
}

}  // namespace grader
