#include "languages/tool_folders.hpp"

#include "support/base/text.hpp"

namespace grader {
namespace {

constexpr const char* venv_mark = "pyvenv.cfg";
constexpr const char* conda_mark = "conda-meta";

}  // namespace

bool is_tool_folder(const std::string& name) {
  return name.starts_with("cmake-build") ||
         is_one_of(name, {"build", "CMakeFiles", "node_modules", "target", "venv", "__pycache__"});
}

bool is_environment_mark(const std::string& name) {
  return name == venv_mark || name == conda_mark;
}

std::string_view parent_of(std::string_view path) {
  return path.substr(0, contains(path, "/") ? path.rfind('/') : 0);
}

bool is_venv(std::string_view folder, const std::function<bool(const std::string&)>& exists) {
  return exists(folder.empty() ? venv_mark : std::string(folder) + "/" + venv_mark);
}

bool is_of_environment(std::string_view path,
                       const std::function<bool(const std::string&)>& exists) {
  const std::string name = lower_case(path.substr(path.rfind('/') + 1));
  const std::string_view folder = parent_of(path);
  if (is_one_of(name, {"site-packages", "dist-packages", venv_mark}) ||
      exists(std::string(path) + "/" + conda_mark))
    return true;
  if (is_one_of(name, {"bin", "scripts", "include", "lib64", "share", "etc", "man", "dlls", "tcl",
                       "cachedir.tag"}))
    return is_venv(folder, exists);
  return (name.starts_with("python") || name.starts_with("pypy")) &&
         (folder == "lib" || folder.ends_with("/lib")) && is_venv(parent_of(folder), exists);
}

bool is_of_environment(const fs::path& path) {
  return is_of_environment(path.native(), [](const std::string& mark) {
    std::error_code ignored;
    return fs::exists(mark, ignored);
  });
}

}  // namespace grader
