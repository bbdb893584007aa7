#pragma once

#include <list>

#include "course/grading/head_start.hpp"
#include "server/store/execution.hpp"

namespace grader::server {

/// Compiles and runs what the clients of the execution APIs send. Their programs may start any
/// installed compiler or interpreter, inside the sandbox. Safe to share between threads.
class ExecutionRunner {
 public:
  explicit ExecutionRunner(Workshop& workshop) : workshop_(workshop), head_start_(workshop) {}

  /// Throws JudgeError and Cancelled.
  ExecutionResult run(const Execution& execution, const std::stop_token& stop);

 private:
  /// What every such program sees.
  struct Surroundings {
    Confinement confinement;
    std::string path;  ///< the variable, with its name
  };

  /// A program and its files, or why there is none.
  struct Built {
    std::string output;
    std::shared_ptr<const Language> language{};  ///< as the client's flags have changed it
    std::optional<Program> program{};
    Files files{};

    /// Keeps what the compiler said, and drops the program if it failed.
    void take(const RunResult& result, const RunLimits& limits);
  };
  struct BuildSlot {
    std::string key;
    std::timed_mutex mutex;
    std::shared_ptr<const Built> built;
  };

  const Surroundings& surroundings(const std::stop_token& stop);

  std::shared_ptr<BuildSlot> slot_for(const std::string& key);

  /// Runs that come close together share it, so that a batch is compiled once even if that fails.
  /// It is kept out of the cache, which is the students'.
  std::shared_ptr<const Built> built_for(const Execution& execution, const std::stop_token& stop);

  std::shared_ptr<const Language> language_for(const Execution& execution);
  Built build_source(const Execution& execution, const std::stop_token& stop);
  Built build_scripts(const Execution& execution, const std::stop_token& stop);
  RunRequest request_for(const Execution& execution, const Built& built,
                         const std::stop_token& stop);

  Workshop& workshop_;
  HeadStart head_start_;
  OncePerKey<Surroundings> surroundings_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Language>> usual_languages_;  ///< for `head_start_`
  std::list<std::shared_ptr<BuildSlot>> builds_;                            ///< the newest first
};

}  // namespace grader::server
