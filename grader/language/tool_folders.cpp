#include "language/tool_folders.hpp"

#include "base/text.hpp"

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

bool is_of_environment(const fs::path& path, const std::function<bool(const fs::path&)>& exists) {
  const std::string name = lower_case(path.filename().string());
  const fs::path folder = path.parent_path();
  if (is_one_of(name, {"site-packages", "dist-packages", venv_mark}) || exists(path / conda_mark))
    return true;
  if (is_one_of(name, {"bin", "scripts", "include", "lib64", "share", "etc", "man", "dlls", "tcl"}))
    return exists(folder / venv_mark);
  return (name.starts_with("python") || name.starts_with("pypy")) && folder.filename() == "lib" &&
         exists(folder.parent_path() / venv_mark);
}

bool is_of_environment(const fs::path& path) {
  return is_of_environment(path, [](const fs::path& mark) {
    std::error_code ignored;
    return fs::exists(mark, ignored);
  });
}

}  // namespace grader
