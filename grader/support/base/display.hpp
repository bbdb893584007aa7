#pragma once

#include <string>
#include <string_view>

namespace grader {

/// Valid UTF-8 that cannot steer a terminal: invalid bytes, control characters other than tab and
/// line feed, and direction overrides are written as `\x1b` or `\u202e`.
std::string printable(std::string_view bytes);

/// As printable, and with tabs and line feeds written in that way too.
std::string printable_line(std::string_view bytes);

/// As printable. In a log of GitHub Actions, no part of it is a workflow command either, given that
/// other words go before it.
std::string printable_in_log(std::string_view bytes);

/// At most `limit` bytes of `text`, cut between characters, with `…` added if any were dropped.
std::string shorten(std::string_view text, std::size_t limit);

/// `text` followed by enough spaces to fill `columns` of a terminal, where Hangul takes two.
std::string pad(std::string_view text, std::size_t columns);

std::size_t display_width(std::string_view text);

}  // namespace grader
