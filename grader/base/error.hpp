#pragma once

#include <cerrno>
#include <exception>
#include <system_error>
#include <utility>

#include "base/message.hpp"

namespace grader {

/// A failure whose message names the cause and, where there is one, the fix.
class Error : public std::exception {
 public:
  explicit Error(Message message) : message_(std::move(message)) {}
  const char* what() const noexcept override { return message_.en.c_str(); }
  const Message& message() const { return message_; }

 private:
  Message message_;
};

/// The user's command or file is at fault: exit status 2.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The judge, the machine or a problem's own programs are at fault: JE, exit status 3.
class JudgeError : public Error {
 public:
  using Error::Error;
};

/// The work was called off through its stop token.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "cancelled"; }
};

inline Message message_of(const std::exception& error) {
  const auto* known = dynamic_cast<const Error*>(&error);
  return known != nullptr ? known->message() : verbatim(error.what());
}

/// The system's words for an error number.
inline std::string reason(int error = errno) {
  return std::generic_category().message(error);
}

}  // namespace grader
