#include "reports/page.hpp"

#include "support/base/display.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

const char* terminal_code(Tone tone) {
  switch (tone) {
    case Tone::plain:
      break;
    case Tone::strong:
      return "1";
    case Tone::faint:
      return "2";
    case Tone::good:
      return "1;32";
    case Tone::bad:
      return "1;31";
    case Tone::caution:
      return "33";
  }
  return "0";
}

}  // namespace

Page& Page::add(std::string_view text, Tone tone) {
  if (!style_.colour || tone == Tone::plain) {
    text_ += printable(text);
  } else {
    text_ += fmt::format("\x1b[{}m{}\x1b[0m", terminal_code(tone), printable(text));
  }
  return *this;
}

Page& Page::block(const Message& heading, std::string_view body, std::size_t most_lines) {
  constexpr std::size_t longest_line = 400;
  add("\n").line(heading, Tone::strong);
  const auto lines = split_lines(body);
  if (lines.empty()) add("  ").line(tr("(nothing)"), Tone::faint);
  for (std::size_t i = 0; i < lines.size() && i < most_lines; ++i) {
    add("  ").line(shorten(lines[i], most_lines == std::string::npos ? most_lines : longest_line));
  }
  if (lines.size() > most_lines) add("  ").line("…", Tone::faint);
  return *this;
}

}  // namespace grader
