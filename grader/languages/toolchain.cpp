#include "languages/toolchain.hpp"

#include <glob.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"

namespace grader {
namespace {

std::string identity_of(const fs::path& program) {
  struct stat status{};
  stat(program.c_str(), &status);
  return fmt::format("{} {} {}.{}", program.string(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

bool is_executable(const fs::path& file) {
  return is_file(file) && access(file.c_str(), X_OK) == 0;
}

/// Relative folders on PATH are skipped: the working folder may be a submission's.
std::vector<fs::path> candidates(const std::string& command) {
  std::vector<fs::path> found;
  const std::string folders = command.starts_with('/') ? "/" : environment("PATH") + ":/usr/bin";
  const std::string one_per_line = replace_all(folders, ":", "\n");
  for (const std::string_view folder : split_lines(one_per_line)) {
    const fs::path file = fs::path(folder) / command;
    const bool wrapper = is_one_of(resolve(file).filename().string(),
                                   {"ccache", "sccache", "distcc", "icecc", "snap"});
    if (file.is_absolute() && is_executable(file) && !wrapper) found.push_back(file);
  }
  // Root runs programs under another user id, which a toolchain in /root would rule out.
  if (geteuid() == 0) std::stable_partition(found.begin(), found.end(), is_public);
  return found;
}

Strings with_arguments(const fs::path& program, Strings arguments) {
  arguments.insert(arguments.begin(), program);
  return arguments;
}

/// The real program, then the folders that it needs; empty if `candidate` does not work.
Strings locate(const fs::path& candidate, const ToolchainConfig& config, const Cache& cache,
               const std::stop_token& stop) {
  const fs::path real = resolve(candidate);
  if (config.locate.empty()) return {real};
  const std::string key = Hasher().add("locate").add(identity_of(real)).add(config.locate).digest();
  const auto cached = cache.find(key);
  const auto output =
      cached ? cached->text() : capture_output(with_arguments(candidate, config.locate), stop);
  if (!output || output->empty()) return {};
  const auto lines = split_lines(*output);
  Strings found(lines.begin(), lines.end());
  const fs::path name = fs::path(config.command).filename();
  found[0] = resolve(is_folder(found[0]) ? fs::path(found[0]) / "bin" / name : fs::path(found[0]));
  if (!is_executable(found[0])) return {};
  // A shim's answer depends on settings elsewhere, so it is asked every time.
  if (!cached && found[0] == real) cache.store(key, Blob::of(*output));
  return found;
}

void add_matches(const std::string& pattern, Strings& paths) {
  glob_t matches{};
  if (glob(pattern.c_str(), 0, nullptr, &matches) == 0) {
    paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  globfree(&matches);
}

}  // namespace

Toolchain find_toolchain(const ToolchainConfig& config, const Cache& cache,
                         const std::stop_token& stop) {
  for (const fs::path& candidate : candidates(config.command)) {
    const Strings found = locate(candidate, config, cache, stop);
    // A wrapper script would need its interpreter and settings inside the sandbox.
    if (found.empty() || open_file(found[0]).read(0, 2) == "#!") continue;
    Toolchain toolchain{found[0], found, identity_of(found[0])};
    const std::string home = replace_all(toolchain.home().string(), "[", "\\[");
    for (const std::string& pattern : config.paths) {
      add_matches(replace_all(pattern, "{home}", home), toolchain.visible);
    }
    return toolchain;
  }
  throw JudgeError(tr("no working {} is on PATH", "PATH에서 쓸 수 있는 {}을(를) 찾지 못했습니다",
                      config.command) +
                   (config.install.empty()
                        ? Message{}
                        : tr("; on Debian or Ubuntu, install it with: {}",
                             ". Debian이나 Ubuntu에서는 이렇게 설치하세요: {}", config.install)));
}

bool is_installed(const ToolchainConfig& config) {
  return !candidates(config.command).empty();
}

std::string toolchain_version(const Toolchain& toolchain, const ToolchainConfig& config,
                              const std::stop_token& stop) {
  if (config.version.empty()) return "";
  const std::string output =
      capture_output(with_arguments(toolchain.program, config.version), stop).value_or("");
  return output.substr(0, output.find('\n'));
}

}  // namespace grader
