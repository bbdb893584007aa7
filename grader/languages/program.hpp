#pragma once

#include "languages/layout.hpp"
#include "languages/toolchain.hpp"
#include "sandbox/sandbox.hpp"

namespace grader {

/// All that decides what a build produces.
struct Recipe {
  const Language* language = nullptr;
  Toolchain toolchain;
  Layout layout;
  std::optional<Signature> signature;
  std::string key;  ///< a hash of the rest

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
