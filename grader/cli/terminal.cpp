#include "cli/terminal.hpp"

#include <sys/ioctl.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace grader {
namespace {

bool is_capable_terminal(int fd) {
  return isatty(fd) == 1 && environment("TERM") != "dumb";
}

}  // namespace

Locale choose_locale(const std::string& flag) {
  for (const std::string& name :
       {flag, environment("LC_ALL"), environment("LC_MESSAGES"), environment("LANG")}) {
    if (!name.empty())
      return name.substr(0, name.find_first_of("_.-@")) == "ko" ? Locale::ko : Locale::en;
  }
  return Locale::en;
}

TextStyle style_for(int fd, Locale locale) {
  return {locale, is_capable_terminal(fd) && environment("NO_COLOR").empty()};
}

void print(std::string_view text) {
  if (write_all(STDOUT_FILENO, text)) return;
  throw JudgeError(
      tr("cannot write to standard output: {}", "표준 출력에 쓸 수 없습니다: {}", reason()));
}

void print_aside(std::string_view text) {
  write_all(STDERR_FILENO, text);
}

StatusLine::StatusLine() {
  if (!is_capable_terminal(STDERR_FILENO)) return;
  winsize size{};
  columns_ = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void StatusLine::show(const std::string& text) const {
  if (columns_ > 0) print_aside("\r" + text + "\x1b[K");
}

}  // namespace grader
