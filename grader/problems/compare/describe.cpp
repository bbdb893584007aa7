#include "problems/compare/describe.hpp"

#include <algorithm>

#include "problems/compare/cursor.hpp"
#include "support/base/display.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

constexpr std::int64_t context = 24;

Difference position_of(const Blob& text, std::int64_t offset) {
  Difference position;
  for (std::int64_t at = 0; at < offset; at += 1 << 16) {
    for (const char c : text.read(at, std::min<std::int64_t>(offset - at, 1 << 16))) {
      position.column += (c & 0xc0) == 0x80 ? 0 : 1;
      if (c == '\n') position = {position.line + 1, 1, {}};
    }
  }
  return position;
}

struct Quote {
  std::string text;
  std::int64_t lead = 0;  ///< how many of its bytes come before the place
};

enum class Unit { token, line, line_with_return };

/// The token or line around `offset`, with `…` where its ends are far away.
Quote quote_around(const Blob& text, std::int64_t offset, Unit unit) {
  const auto is_boundary = [unit](char c) { return unit == Unit::token ? is_space(c) : c == '\n'; };
  std::string before =
      text.read(std::max<std::int64_t>(offset - context, 0), std::min(offset, context));
  const auto boundary = std::find_if(before.rbegin(), before.rend(), is_boundary);
  const bool cut = boundary == before.rend() && offset > context;
  before.erase(before.begin(), boundary.base());
  while (cut && !before.empty() && (before[0] & 0xc0) == 0x80) before.erase(0, 1);
  std::string after = text.read(offset, context + 4);
  after.erase(std::find_if(after.begin(), after.end(), is_boundary), after.end());
  std::string whole = before + shorten(after, context);
  while (unit == Unit::line && whole.ends_with('\r')) whole.pop_back();
  // These pass for a space, and come with text that is pasted from a page.
  const std::string shown =
      replace_all(replace_all(printable(whole), "\u00a0", "\\u00a0"), "\u3000", "\\u3000");
  return {(cut ? "…" : "") + shown, std::ssize(before)};
}

/// Blanks are hard to count by eye, so this counts them, where they are what differs.
Message blanks_compared(const Blob& expected, const Blob& actual, Offsets offsets) {
  const std::string next = expected.read(offsets.expected, 1);
  if (trim(next).empty() || next != actual.read(offsets.actual, 1)) return {};
  const std::int64_t wanted = run_before(expected, offsets.expected, is_blank);
  const std::int64_t given = run_before(actual, offsets.actual, is_blank);
  if (wanted == given) return {};
  return tr("; expected {} here, got {}", counted(wanted, "blank"), given);
}

Difference describe(const Blob& expected, const Blob& actual, Offsets offsets, Unit unit) {
  const bool whole_lines = unit != Unit::token;
  Quote wanted = quote_around(expected, offsets.expected, unit);
  Quote given = quote_around(actual, offsets.actual, unit);
  // Where one text has gone on to a further token or line, the other's last one matched.
  const bool gone_on = whole_lines ? position_of(expected, offsets.expected).line !=
                                         position_of(actual, offsets.actual).line
                                   : wanted.lead != given.lead;
  if (gone_on && offsets.expected >= expected.size()) wanted = {};
  if (gone_on && offsets.actual >= actual.size()) given = {};
  const Message blanks = whole_lines ? blanks_compared(expected, actual, offsets) : Message{};
  const auto words = [&](const Blob& text, std::int64_t offset, const Quote& quote) {
    const bool ended = offset >= text.size();
    if (quote.text.empty()) {
      return ended ? tr("the end of the output") : tr("an empty line");
    }
    const Message quoted = verbatim("\"" + quote.text + "\"");
    if (wanted.text != given.text || !blanks.empty()) return quoted;
    return quoted + (ended ? tr(" with no line end") : tr(" and a line end"));
  };
  Difference difference = position_of(actual, offsets.actual - (whole_lines ? 0 : given.lead));
  const Message answer = words(expected, offsets.expected, wanted);
  difference.description =
      actual.size() == 0 ? tr("expected {}, but the program printed nothing", answer)
                         : tr("line {}, column {}: expected {}, got {}", difference.line,
                              difference.column, answer, words(actual, offsets.actual, given)) +
                               blanks;
  return difference;
}

}  // namespace

Difference describe_tokens(const Blob& expected, const Blob& actual, Offsets offsets) {
  return describe(expected, actual, offsets, Unit::token);
}

Difference describe_lines(const Blob& expected, const Blob& actual, Offsets offsets) {
  return describe(expected, actual, offsets, Unit::line);
}

Difference describe_bytes(const Blob& expected, const Blob& actual, Offsets offsets) {
  return describe(expected, actual, offsets, Unit::line_with_return);
}

}  // namespace grader
