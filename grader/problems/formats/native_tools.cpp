#include "problems/formats/native_tools.hpp"

namespace grader {

Tool find_tool(const Node& node, const std::string& name, const Folders& folders) {
  Strings known;
  for (const fs::path& folder : folders) {
    if (!is_folder(folder)) continue;
    for (const fs::path& file : list_folder(folder)) {
      if (!is_file(file) ||
          is_one_of(file.extension().string(), {".h", ".hpp", ".md", ".txt", ".yaml"}))
        continue;
      if (file.filename() == name || folder.filename() / file.filename() == name ||
          (file.stem() == name && file.has_extension())) {
        return {file, folders};
      }
      known.push_back(contains(name, ".") ? file.filename() : file.stem());
    }
  }
  throw node.error(
      tr("there is no '{}' in {}{}", name, folders.front().string(), suggestion(name, known)));
}

Tool find_solution(const Node& node, const Folders& folders) {
  const fs::path name = fs::path(node.text() + "/").parent_path();
  for (const fs::path& folder : folders) {
    for (const fs::path& path : is_folder(folder) ? list_folder(folder) : Folders{}) {
      if (path.filename() != name && folder.filename() / path.filename() != name &&
          (path.stem() != name || is_folder(path)))
        continue;
      if (is_folder(path) && !fs::is_symlink(path)) return {path, {}, files_in(path)};
      if (is_header(path) && path.stem() != name) return {path};
      if (!is_header(path)) return find_tool(node, node.text(), folders);
    }
  }
  return find_tool(node, node.text(), folders);
}

Checker read_checker(const Node& node, const Folders& folders) {
  const bool detailed = node.kind() == Node::Kind::map;
  if (detailed) node.allow_only({"program", "protocol", "points"});
  const Node& name = detailed ? node.at("program") : node;
  Checker checker{find_tool(name, name.text(), folders)};
  if (const Node* protocol = detailed ? node.find("protocol") : nullptr) {
    checker.protocol = protocol->choice<Checker::Protocol>();
  } else if (uses_testlib(read_text_file(checker.tool.source, mebibytes(4), {"ISO-8859-1"}))) {
    checker.protocol = Checker::Protocol::testlib;  // only ASCII is sought, so any encoding serves
  }
  return checker;
}

}  // namespace grader
