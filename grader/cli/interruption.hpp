#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

#include "support/base/fd.hpp"

namespace grader {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a stop request, so that work unwinds and leaves nothing
/// behind. Destroying it then ends the process by that signal, as a shell expects. Create it before
/// any other thread. A process that has not unwound three seconds after the signal loses its
/// unpacked packages, and is ended anyway.
class Interruption {
 public:
  Interruption();
  ~Interruption();

  std::stop_token token() const { return source_.get_token(); }

  /// From now on, SIGTERM does no more than request this token's stop.
  std::stop_token defer_termination();

  /// Whether this thread wrote to a closed pipe, which will end the process in the same way.
  static bool lost_reader();

 private:
  bool takes_termination();

  std::atomic<bool> defers_ = false;
  std::stop_source terminating_;
  std::stop_source source_;
  Fd signals_;
  Fd leaving_;
  std::thread watcher_;
};

}  // namespace grader
