#pragma once

#include <memory>
#include <string>

#include "support/base/message.hpp"

namespace grader {

/// Warnings and traces, on standard error. Safe to share between threads.
class Log {
 public:
  Log(Locale locale, bool verbose);
  ~Log();

  /// Says each distinct warning once.
  void warn(const Message& message) const;

  /// Says it each time, for a program that runs for months.
  void tell(const Message& message) const;

  /// Shown only with `--verbose`.
  void trace(const std::string& text) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace grader
