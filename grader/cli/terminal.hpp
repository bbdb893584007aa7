#pragma once

#include <string_view>

#include "reports/page.hpp"

namespace grader {

/// Korean if `flag` or else the environment's locale asks for it.
Locale choose_locale(const std::string& flag);

/// Colour only on a terminal, and never under NO_COLOR.
TextStyle style_for(int fd, Locale locale);

/// To standard output. Throws JudgeError if the text cannot be written.
void print(std::string_view text);

/// Likewise for people's eyes. In a GitHub workflow, none of it is taken for a command.
void print_text(const std::string& text);

/// To standard error, with the same care.
void print_aside(std::string_view text);

/// One line of standard error that is redrawn in place and erased at the end. It shows only on a
/// terminal.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { show(""); }

  /// 0 if the line is not shown.
  std::size_t columns() const { return columns_; }
  void show(const std::string& text) const;

 private:
  std::size_t columns_ = 0;
};

}  // namespace grader
