#include "course/handin/clutter.hpp"

namespace grader {

std::optional<Message> as_clutter(const Item& item, const fs::path& own_name) {
  if (item.is_folder) {
    return tr("a folder that is empty, or a build tool's");
  }
  const fs::path name = lower_case(own_name.filename().string());
  const std::string stem = name.stem();
  const std::string extension = name.extension();
  if (item.fault && archive_ending(item.path) > 0) return std::nullopt;
  if ((is_one_of(stem, {"readme", "license", "makefile", "cmakelists", "requirements", "package",
                        "package-lock", "pom", "cargo"}) &&
       is_one_of(extension, {"", ".md", ".txt", ".json", ".xml", ".toml"})) ||
      is_one_of(extension, {".sln", ".vcxproj", ".filters", ".user", ".iml", ".cbp", ".dev", ".mod",
                            ".gradle", ".lock", ".layout", ".depend", ".pdb", ".ilk", ".idb",
                            ".tlog", ".log", ".recipe", ".lastbuildstate"})) {
    return tr("a project's file, not a source");
  }
  const bool is_data =
      is_one_of(extension, {".in", ".out", ".ans"}) ||
      (extension == ".txt" && (stem.starts_with("input") || stem.starts_with("output")));
  if (is_data && name != "a.out") return tr("test data");
  return std::nullopt;
}

bool is_built(const Item& item) {
  const fs::path name = lower_case(item.name());
  return name == "a.out" ||
         is_one_of(name.extension().string(), {".exe", ".o", ".obj", ".class", ".pyc", ".jar"});
}

}  // namespace grader
