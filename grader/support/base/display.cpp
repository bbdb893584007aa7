#include "support/base/display.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "support/base/files.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

/// Calls `visit(code point, bytes)` for each character, with -1 for an invalid byte.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = -1;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    const std::size_t size = length > 0 ? static_cast<std::size_t>(length) : 1;
    visit(length > 0 ? code : -1, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool steers_terminal(int code) {
  return (code >= 0x80 && code < 0xa0) || (code >= 0x202a && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xfeff;
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string result;
  for_each_character(bytes, [&](int code, std::string_view character) {
    if ((code < ' ' && code != '\n' && code != '\t') || code == 0x7f) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(character[0]));
    } else if (steers_terminal(code)) {
      result += fmt::format("\\u{:04x}", code);
    } else {
      result += character;
    }
  });
  return result;
}

std::string printable_line(std::string_view bytes) {
  return replace_all(replace_all(printable(bytes), "\n", "\\x0a"), "\t", "\\x09");
}

std::string printable_in_log(std::string_view bytes) {
  if (environment("GITHUB_ACTIONS") != "true") return printable(bytes);
  return replace_all(replace_all(printable(bytes), "\n", "\n| "), "##[", "## [");
}

std::string shorten(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  std::size_t end = limit;
  while (end > 0 && limit - end < 3 && (text[end] & 0xc0) == 0x80) --end;
  return std::string(text.substr(0, end)) + "…";
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](int code, std::string_view /*character*/) {
    width += code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
  });
  return width;
}

std::string pad(std::string_view text, std::size_t columns) {
  return std::string(text) + std::string(columns - std::min(columns, display_width(text)), ' ');
}

}  // namespace grader
