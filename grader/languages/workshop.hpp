#pragma once

#include "languages/compiler.hpp"
#include "support/base/log.hpp"
#include "support/base/once.hpp"

namespace grader {

struct Build {
  std::optional<Program> program;  ///< empty after a compile error
  std::string output;              ///< the compiler's errors or warnings
  std::vector<Message> notes;
  bool too_large = false;  ///< there is no program only because its static data is gigabytes
};

/// Builds and runs programs, always inside the sandbox. Safe to share between threads. A fault that
/// is not the program's own throws JudgeError.
class Workshop {
 public:
  Workshop(const Config& config, const Cache& cache, Sandbox& sandbox, const Log& log)
      : config_(config),
        cache_(cache),
        sandbox_(sandbox),
        log_(log),
        compiler_(config, cache, sandbox, log) {}

  const Config& config() const { return config_; }
  const Cache& cache() const { return cache_; }
  const Log& log() const { return log_; }
  const Compiler& compiler() const { return compiler_; }

  /// Starts the sandbox, if it has not started, and describes it.
  const HelperReady& protection();

  const Toolchain& toolchain(const Language& language, const std::stop_token& stop);

  Recipe plan(const Submission& submission, const std::optional<Signature>& signature,
              const std::stop_token& stop);

  /// The same files in another language of their family.
  Recipe plan_as(const Language& language, Recipe recipe, const std::stop_token& stop);

  /// Compiles, unless the cache has the result. `are_errors_wanted` is as for Compiler::compile.
  Build build(
      Recipe recipe, const std::stop_token& stop,
      const std::function<bool()>& are_errors_wanted = [] { return true; });
  Build build(const Submission& submission, const std::optional<Signature>& signature,
              const std::stop_token& stop) {
    return build(plan(submission, signature, stop), stop);
  }

  /// Compiles in any case.
  Build rebuild(
      Recipe recipe, const std::stop_token& stop,
      const std::function<bool()>& are_errors_wanted = [] { return true; });

  /// `limits` with the language's allowances, and a wall time.
  RunLimits limits_for(const Language& language, const Limits& limits) const;

  /// Runs `program` on a test's input, which must be sealed. `returned` of the result holds its
  /// answer: what a function returned, or else the standard output.
  RunResult run(const Program& program, const Strings& arguments, const Blob& input,
                const RunLimits& limits, const std::stop_token& stop, Timing timing = {});

  RunResult run(const Program& program, const RunRequest& request, const std::stop_token& stop);

  /// What `run` asks of the sandbox, for a caller that needs to change it.
  RunRequest request_for(const Program& program, const Strings& arguments, const Blob& input,
                         const RunLimits& limits) const;
  Sandbox& sandbox() { return sandbox_; }

 private:
  const Config& config_;
  const Cache& cache_;
  Sandbox& sandbox_;
  const Log& log_;
  Compiler compiler_;
  OncePerKey<HelperReady> protection_;
  OncePerKey<Toolchain> toolchains_;
};

}  // namespace grader
