#pragma once

#include <stop_token>

#include "support/cache/cache.hpp"
#include "support/config/config.hpp"

namespace grader {

/// An installed compiler or interpreter.
struct Toolchain {
  fs::path program;      ///< the real one, never a version manager's shim
  Strings visible;       ///< what it needs to read, beyond the sandbox's usual paths
  std::string identity;  ///< changes when it is replaced
  std::map<std::string, std::string> folders{};  ///< those that its settings name, as found

  /// `word` with `{NAME}` replaced for each of those.
  std::string with_folders(std::string word) const;

  fs::path home() const { return program.parent_path().parent_path(); }
};

/// Changes when the file is replaced.
std::string identity_of(const fs::path& program);

/// The files that those patterns of the shell match, in the patterns' order.
Strings paths_matching(const Strings& patterns);

/// The first usable one on PATH. Throws a JudgeError that says what to install.
Toolchain find_toolchain(const ToolchainConfig& config, const Cache& cache,
                         const std::stop_token& stop);

/// Whether PATH has its command, which may yet fail to work.
bool is_installed(const ToolchainConfig& config);

/// The first line that the toolchain prints about its version, or "".
std::string toolchain_version(const Toolchain& toolchain, const ToolchainConfig& config,
                              const std::stop_token& stop);

}  // namespace grader
