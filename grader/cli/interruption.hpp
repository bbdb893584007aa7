#pragma once

#include <stop_token>
#include <thread>

#include "base/fd.hpp"

namespace grader {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a stop request, so that work unwinds and leaves nothing
/// behind. Destroying it then ends the process by that signal, as a shell expects. Create it before
/// any other thread. A process that has not unwound three seconds after the signal is ended anyway.
class Interruption {
 public:
  Interruption();
  ~Interruption();

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  Fd signals_;
  Fd leaving_;
  std::thread watcher_;
};

}  // namespace grader
