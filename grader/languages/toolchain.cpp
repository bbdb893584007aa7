#include "languages/toolchain.hpp"

#include <glob.h>
#include <sys/stat.h>

#include <algorithm>

#include "support/base/error.hpp"
#include "support/base/hash.hpp"
#include "support/base/process.hpp"

namespace grader {
namespace {

bool is_executable(const fs::path& file) {
  return is_file(file) && access(file.c_str(), X_OK) == 0;
}

/// It would need its interpreter and settings inside the sandbox.
bool is_wrapper_script(const fs::path& file) {
  return open_file(resolve(file)).read(0, 2) == "#!";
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

std::string as_pattern(const fs::path& folder) {
  return replace_all(folder.string(), "[", "\\[");
}

/// Finds each of `config.folders` from the command's own folder, in its newest version. Returns
/// whether all are there.
bool find_folders(const fs::path& command, const ToolchainConfig& config, Toolchain& toolchain) {
  for (const auto& [name, patterns] : config.folders) {
    Strings files;
    for (const std::string& pattern : patterns)
      add_matches(as_pattern(command.parent_path()) + "/" + pattern, files);
    if (files.empty()) return false;
    const fs::path file = resolve(*std::ranges::max_element(files, natural_less));
    toolchain.folders[name] = file.parent_path();
    toolchain.visible.push_back(file.parent_path());
    toolchain.identity += " " + identity_of(file);
  }
  return true;
}

/// Empty if that file on PATH is of no use.
std::optional<Toolchain> toolchain_at(const fs::path& candidate, const ToolchainConfig& config,
                                      const Cache& cache, const std::stop_token& stop) {
  Strings found = locate(candidate, config, cache, stop);
  if (found.empty()) return std::nullopt;
  const fs::path command = found[0];
  if (!config.runtime.empty()) {
    const std::vector<fs::path> runtimes = candidates(config.runtime);
    const auto real = std::ranges::find_if_not(runtimes, is_wrapper_script);
    if (real == runtimes.end()) return std::nullopt;
    found[0] = resolve(*real);
  }
  if (is_wrapper_script(found[0])) return std::nullopt;
  Toolchain toolchain{found[0], found, identity_of(found[0])};
  for (const std::string& pattern : config.paths)
    add_matches(replace_all(pattern, "{home}", as_pattern(toolchain.home())), toolchain.visible);
  return find_folders(command, config, toolchain) ? std::optional(toolchain) : std::nullopt;
}

}  // namespace

std::string identity_of(const fs::path& program) {
  struct stat status{};
  stat(program.c_str(), &status);
  return fmt::format("{} {} {}.{}", program.string(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

Strings paths_matching(const Strings& patterns) {
  Strings paths;
  for (const std::string& pattern : patterns) add_matches(pattern, paths);
  return paths;
}

std::string Toolchain::with_folders(std::string word) const {
  for (const auto& [name, folder] : folders) word = replace_all(word, "{" + name + "}", folder);
  return word;
}

Toolchain find_toolchain(const ToolchainConfig& config, const Cache& cache,
                         const std::stop_token& stop) {
  for (const fs::path& candidate : candidates(config.command)) {
    if (auto toolchain = toolchain_at(candidate, config, cache, stop)) return std::move(*toolchain);
  }
  throw JudgeError(tr("no working {} is on PATH", config.command) +
                   (config.install.empty()
                        ? Message{}
                        : tr("; on Debian or Ubuntu, install it with: {}", config.install)));
}

bool is_installed(const ToolchainConfig& config) {
  const auto is_whole = [&](const fs::path& command) {
    Toolchain unused;
    return find_folders(resolve(command), config, unused);
  };
  return std::ranges::any_of(candidates(config.command), is_whole) &&
         (config.runtime.empty() || !candidates(config.runtime).empty());
}

std::string toolchain_version(const Toolchain& toolchain, const ToolchainConfig& config,
                              const std::stop_token& stop) {
  if (config.version.empty()) return "";
  const std::string output =
      capture_output(with_arguments(toolchain.program, config.version), stop).value_or("");
  return output.substr(0, output.find('\n'));
}

}  // namespace grader
