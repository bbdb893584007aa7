#include "cli/terminal.hpp"

#include <sys/ioctl.h>

#include "reports/ci.hpp"
#include "support/base/error.hpp"
#include "support/base/files.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

bool is_capable_terminal(int fd) {
  return isatty(fd) == 1 && environment("TERM") != "dumb";
}

std::string as_plain_log(const std::string& text) {
  if (environment("GITHUB_ACTIONS") != "true") return text;
  const auto lines = split_lines(text);
  const bool has_command =
      contains(text, "##[") || std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
        // The runner trims every kind of blank, and Unicode has many.
        const std::size_t mark = line.find("::");
        return mark != std::string_view::npos && folded(line.substr(0, mark)).empty();
      });
  return has_command ? without_commands(text, random_name() + random_name()) : text;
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
  throw JudgeError(tr("cannot write to standard output: {}", reason()));
}

void print_text(const std::string& text) {
  print(as_plain_log(text));
}

void print_aside(std::string_view text) {
  write_all(STDERR_FILENO, as_plain_log(std::string(text)));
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
