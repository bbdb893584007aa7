#pragma once

#include <cerrno>
#include <exception>
#include <system_error>
#include <utility>

#include "support/base/message.hpp"

namespace grader {

/// Where in the user's files something is.
struct FilePlace {
  std::string file{};  ///< empty for nowhere
  int line = 0;        ///< 0 for the whole file

  /// `file:line`.
  std::string text() const { return line > 0 ? file + ":" + std::to_string(line) : file; }
};

/// A failure. Whoever needs a part of it asks for that part, and never takes `message` apart.
class Error : public std::exception {
 public:
  explicit Error(const Message& cause) : Error({}, cause) {}

  /// `remedy` goes on where `cause` ends, so it starts with its own punctuation.
  Error(FilePlace place, Message cause, Message remedy = {})
      : place_(std::move(place)),
        cause_(std::move(cause)),
        remedy_(std::move(remedy)),
        message_(verbatim(place_.file.empty() ? "" : place_.text() + ": ") + cause_ + remedy_) {}

  const FilePlace& place() const { return place_; }
  const Message& cause() const { return cause_; }
  const Message& remedy() const { return remedy_; }

  /// All three in one sentence.
  const Message& message() const { return message_; }
  const char* what() const noexcept override { return message_.en.c_str(); }

 private:
  FilePlace place_;
  Message cause_;
  Message remedy_;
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
