#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "support/base/text.hpp"

namespace grader {

/// A trusted program started outside any sandbox, in `/`. This is the only use of Boost.Process.
class ChildProcess {
 public:
  /// Starts `command` with these descriptors as standard input and output; -1 is /dev/null, as
  /// standard error always is. Throws JudgeError if it cannot start.
  ChildProcess(const Strings& command, int input, int output);

  /// Waits for the process to end.
  ~ChildProcess();

  /// Waits, and returns whether it exited with status 0.
  bool wait();

  /// Ends the process and all that it started.
  void kill();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What `command` prints, or nothing if it cannot start, fails or takes over 30 seconds.
std::optional<std::string> capture_output(const Strings& command, const std::stop_token& stop);

}  // namespace grader
