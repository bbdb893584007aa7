#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace grader::input {

/// Writes an input as lines of words or as JSON values: the reverse of Scanner. Throws InputError
/// once the text passes `longest`.
class Printer {
 public:
  static constexpr std::size_t longest = std::size_t{128} << 20;

  explicit Printer(bool json) : json_(json) {}

  /// Throws InputError if an input of that many bytes is too long.
  static void allow(std::size_t bytes);

  bool json() const { return json_; }
  bool nested() const { return depth_ > 0; }

  void open();
  void close();
  void end_line();

  void number(std::int64_t units, int decimals = 0);
  void word(std::string_view word, bool quoted);

  /// Returns what undoes all that is written from now on.
  std::function<void()> undo();

  std::string text;

 private:
  void begin_item();

  bool json_;
  int depth_ = 0;
  bool first_ = true;
};

}  // namespace grader::input
