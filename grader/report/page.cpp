#include "report/page.hpp"

#include <array>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader {

Page& Page::add(std::string_view text, Tone tone) {
  constexpr std::array codes{"0", "1", "2", "1;32", "1;31", "33"};
  if (!style_.colour || tone == Tone::plain) {
    text_ += printable(text);
  } else {
    text_ +=
        fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tone)), printable(text));
  }
  return *this;
}

Page& Page::block(const Message& heading, std::string_view body, std::size_t most_lines) {
  constexpr std::size_t longest_line = 400;
  add("\n").line(heading, Tone::strong);
  const auto lines = split_lines(body);
  if (lines.empty()) add("  ").line(tr("(nothing)", "(없음)"), Tone::faint);
  for (std::size_t i = 0; i < lines.size() && i < most_lines; ++i) {
    add("  ").line(shorten(lines[i], most_lines == std::string::npos ? most_lines : longest_line));
  }
  if (lines.size() > most_lines) add("  ").line("…", Tone::faint);
  return *this;
}

}  // namespace grader
