#include "cli/installation.hpp"

#include <pwd.h>
#include <unistd.h>

namespace grader {
namespace {

/// From the folder that holds `grader`, which is not the server's own.
fs::path beside_executable(const char* relative) {
  const fs::path own = resolve("/proc/self/exe");
  return resolve(own.parent_path() / (own.filename() == "grader-server" ? GRADER_BIN : ".") /
                 relative);
}

/// A relative value is ignored, as the XDG specification requires.
fs::path xdg_folder(const char* variable, const char* in_home) {
  fs::path folder = environment(variable);
  if (folder.is_absolute()) return folder;
  fs::path home = environment("HOME");
  if (!home.is_absolute()) {
    const passwd* account = getpwuid(geteuid());
    home = account != nullptr ? account->pw_dir : "/nonexistent";
  }
  return home / in_home;
}

}  // namespace

std::string grader_version() {
  return GRADER_VERSION;
}

fs::path helper_path() {
  return beside_executable(GRADER_LIBEXEC) / "grader-sandbox";
}

fs::path server_path() {
  return beside_executable(GRADER_LIBEXEC) / "grader-server";
}

fs::path bundled_set_path() {
  const fs::path installed = beside_executable(GRADER_DATA);
  const bool in_build_tree = is_file(beside_executable("../CMakeCache.txt"));
  return in_build_tree ? beside_executable(GRADER_CHECKOUT) : installed;
}

fs::path cache_path() {
  return xdg_folder("XDG_CACHE_HOME", ".cache") / "grader";
}

fs::path user_config_path() {
  return xdg_folder("XDG_CONFIG_HOME", ".config") / "grader/config.yaml";
}

}  // namespace grader
