#pragma once

#include "languages/layout.hpp"
#include "languages/toolchain.hpp"
#include "sandbox/sandbox.hpp"

namespace grader {

/// What lets a program use its libraries.
struct Linking {
  Strings flags;        ///< added to the compile command
  Strings environment;  ///< added to a run's
  Strings class_path;   ///< put before a run's own
  std::string version;  ///< changes when one of them is replaced

  /// Notes a file or a folder that is used, and lets the toolchain see it.
  void use(const fs::path& path, Toolchain& toolchain);
};

/// All that decides what a build produces.
struct Recipe {
  const Language* language = nullptr;
  Toolchain toolchain;
  Layout layout;
  std::optional<Signature> signature;
  std::string key;  ///< a hash of the rest
  Linking linking{};
  fs::path make{};  ///< the installed one, if the layout has a Makefile

  /// Fills the placeholders of a command or an environment from config.yaml.
  Strings expand(const Strings& pattern, Bytes memory_limit) const;
};

/// A submission that is ready to run.
struct Program {
  Recipe recipe;
  Bundle bundle;

  /// Whether the executable's static data is more than `limit` and more than this machine would
  /// grant, so that it dies before its first instruction.
  bool too_large_to_load(Bytes limit) const;
};

/// Whether memory asked for in one piece is more than `limit` and more than this machine grants.
bool is_refused(Bytes request, Bytes limit);

}  // namespace grader
