#pragma once

#include <mutex>

#include "languages/shortcut.hpp"
#include "support/base/log.hpp"

namespace grader {

/// What a run may see: the usual paths, and those of `toolchain` unless it is null.
Confinement confinement_for(Policy policy, const Toolchain* toolchain, const Config& config);

RunLimits with_wall_time(const Limits& limits, const Config& config);

/// Throws JudgeError if a compiler failed for want of room, which says nothing about the source.
void refuse_full_disk(const RunResult& result, Bytes limit);

/// Runs compilers in the sandbox, by the fastest way that gives the same result. Safe to share
/// between threads. A fault that is not the source's own throws JudgeError.
class Compiler {
 public:
  Compiler(const Config& config, const Cache& cache, Sandbox& sandbox, const Log& log)
      : config_(config), cache_(cache), sandbox_(sandbox), log_(log) {}

  /// Uses a shortcut if the cache has one, and never waits to make one. It does wait for a
  /// library, whose time is not the source's. If the source proves faulty under a shortcut, it is
  /// compiled again without, as long as `are_errors_wanted` then says so.
  RunResult compile(
      const Recipe& recipe, const std::stop_token& stop,
      const std::function<bool()>& are_errors_wanted = [] { return true; }) const;

  /// For a source whose messages nobody reads.
  RunResult compile_draft(const Recipe& recipe, const std::stop_token& stop) const;

  /// The best shortcut for `recipe`, unless it has been made already, or tried in vain.
  std::optional<Shortcut> missing_shortcut(const Recipe& recipe) const;

  /// Makes that shortcut, and keeps it if the language's `check` compiles with it. Also makes
  /// any library.
  void make_shortcut(const Recipe& recipe, const std::stop_token& stop) const;

  // For a family with its own way to compile:

  const Config& config() const { return config_; }
  RunRequest request_for(const Recipe& recipe) const;

  /// Repeats a compilation that something killed.
  RunResult run(RunRequest request, const Language& language, const std::stop_token& stop) const;

  enum class Keep { in_cache, always };

  /// A part of a toolchain that has to be built: the one under `key`, or else what `make` returns.
  /// Only one is made at a time.
  std::optional<Blob> library(const std::string& key,
                              const std::function<std::optional<Blob>()>& make, Keep keep,
                              const std::stop_token& stop) const;

 private:
  RunResult compile_plainly(const Recipe& recipe, const std::stop_token& stop) const;
  std::optional<RunRequest> quick_request_for(const Recipe& recipe) const;
  bool works(const Shortcut& shortcut, const Blob& file, const Recipe& recipe,
             const std::stop_token& stop) const;

  const Config& config_;
  const Cache& cache_;
  Sandbox& sandbox_;
  const Log& log_;
  mutable std::timed_mutex making_library_;
  mutable std::map<std::string, Blob> unstored_libraries_;  ///< those that the cache would not keep
};

}  // namespace grader
