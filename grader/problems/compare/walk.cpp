#include "problems/compare/walk.hpp"

#include "problems/compare/cursor.hpp"
#include "support/base/text.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

bool ends_token(int next) {
  return next == Cursor::end || is_space(static_cast<char>(next));
}
bool ends_line(int next) {
  return next == Cursor::end || next == '\n';
}

/// The spaces before a token, without the blanks at the end of a line.
struct Gap {
  std::int64_t line_breaks = 0;
  std::int64_t blanks = 0;
  std::uint64_t pattern = 0;  ///< a hash of those blanks, since a tab is not a space

  bool is_single() const { return line_breaks + blanks == 1; }
  bool operator==(const Gap&) const = default;
};

Gap take_gap(Cursor& cursor) {
  Gap gap;
  cursor.skip_while([&](char c) {
    if (c == '\n') gap = {gap.line_breaks + 1};
    if (is_blank(c))
      gap = {gap.line_breaks, gap.blanks + 1,
             (gap.pattern ^ static_cast<std::uint8_t>(c)) * 0x100'0000'01b3};
    return is_space(c);
  });
  return gap;
}

constexpr std::size_t plain_block = 64;

/// Whether that many bytes, which follow part of a token, hold the same tokens with one space or
/// line break between each two. It reads one byte more, and has no branch, so that it is
/// vectorised.
bool is_plainly_same(const char* expected, const char* actual) {
  const auto in_token = [](char c) -> std::uint8_t { return static_cast<std::uint8_t>(c) > ' '; };
  const auto parts = [](char c) -> std::uint8_t { return c == ' ' || c == '\n'; };
  std::uint8_t all = 1;
  for (std::size_t i = 0; i < plain_block; ++i) {
    const std::uint8_t same = expected[i] == actual[i];
    all &= (same & in_token(expected[i])) | (parts(expected[i]) & parts(actual[i]) &
                                             in_token(expected[i + 1]) & in_token(actual[i + 1]));
  }
  return all != 0;
}

/// The answer and the output, read side by side. Each comparison returns whether they agree, and
/// otherwise leaves both at the place where they do not.
class Walk {
 public:
  Walk(const Blob& expected, const Blob& actual, Offsets start)
      : expected_(expected, start.expected), actual_(actual, start.actual) {}

  Offsets offsets() const { return {expected_.offset(), actual_.offset()}; }

  bool same_bytes() {
    skip_common();
    return both_ended();
  }

  bool same_tokens() {
    while (true) {
      const bool inside_token = !is_space(skip_common());
      if (inside_token && !(ends_token(expected_.peek()) && ends_token(actual_.peek())))
        return false;
      skip_both(is_space);
      if (expected_.peek() != actual_.peek() || both_ended()) return both_ended();
    }
  }

  bool same_lines() {
    while (true) {
      skip_common();
      skip_both(is_blank);
      if (!ends_line(expected_.peek()) || !ends_line(actual_.peek())) return false;
      if (expected_.peek() == Cursor::end || actual_.peek() == Cursor::end) {
        skip_both(is_space);
        return both_ended();
      }
    }
  }

  /// From a token or the start of the texts. If a gap is the first thing to differ, `gap` is where
  /// it starts.
  bool same_spacing(std::optional<Offsets>& gap) {
    while (true) {
      if (expected_.offset() > 0) skip_plain_blocks();
      while (!ends_token(expected_.peek()) && expected_.peek() == actual_.peek()) advance_both();
      const Offsets start = offsets();
      const bool is_first = start.expected == 0;
      if (!is_first && !(ends_token(expected_.peek()) && ends_token(actual_.peek()))) return false;
      const Gap wanted = take_gap(expected_);
      const Gap given = take_gap(actual_);
      if (expected_.peek() != actual_.peek() || both_ended()) return both_ended();
      if (wanted == given || (!is_first && wanted.is_single() && given.is_single())) continue;
      gap = start;
      return false;
    }
  }

  bool same_when_flattened() {
    const auto parts_words = [](int next) { return next == ' ' || next == '\n'; };
    for (skip_common(); parts_words(expected_.peek()) && parts_words(actual_.peek()); skip_common())
      advance_both();
    skip_both(is_space);
    return both_ended();
  }

  /// Gives the start of the tokens that differ, since it has to read past them.
  std::optional<Offsets> first_distant_token(double tolerance) {
    for (skip_both(is_space); !both_ended(); skip_both(is_space)) {
      const Offsets start = offsets();
      // A word too long to be a number is compared piece by piece.
      for (bool first_piece = true;
           first_piece || !ends_token(expected_.peek()) || !ends_token(actual_.peek());
           first_piece = false) {
        const std::string wanted = take_piece(expected_);
        const std::string given = take_piece(actual_);
        if (wanted == given) continue;
        const auto x = parse_number(wanted);
        const auto y = parse_number(given);
        const bool whole =
            first_piece && ends_token(expected_.peek()) && ends_token(actual_.peek());
        if (!whole || !x || !y || !within_tolerance(*x, *y, tolerance)) return start;
      }
    }
    return std::nullopt;
  }

 private:
  static std::string take_piece(Cursor& cursor) {
    constexpr std::size_t longest = 4096;
    std::string piece;
    for (; piece.size() < longest && !ends_token(cursor.peek()); cursor.advance(1)) {
      piece += static_cast<char>(cursor.peek());
    }
    return piece;
  }

  /// Moves past identical bytes and returns the last of them, or a space if there were none.
  char skip_common() {
    for (char last = ' ';;) {
      const std::string_view window = expected_.window();
      const std::size_t count = common_prefix(window, actual_.window());
      if (count == 0) return last;
      last = window[count - 1];
      expected_.advance(count);
      actual_.advance(count);
    }
  }

  template <typename Predicate>
  void skip_both(Predicate skipped) {
    expected_.skip_while(skipped);
    actual_.skip_while(skipped);
  }

  void skip_plain_blocks() {
    while (std::min(expected_.window().size(), actual_.window().size()) > plain_block &&
           is_plainly_same(expected_.window().data(), actual_.window().data()))
      advance_both(plain_block);
  }

  void advance_both(std::size_t count = 1) {
    expected_.advance(count);
    actual_.advance(count);
  }

  bool both_ended() { return expected_.peek() == Cursor::end && actual_.peek() == Cursor::end; }

  Cursor expected_;
  Cursor actual_;
};

}  // namespace

std::optional<Difference> walk(const Blob& expected, const Blob& actual,
                               const Comparison& comparison, Offsets start) {
  using Kind = Comparison::Kind;
  Walk both(expected, actual, start);
  if (comparison.kind == Kind::floats) {
    const auto offsets = both.first_distant_token(comparison.tolerance);
    if (!offsets) return std::nullopt;
    return describe_tokens(expected, actual, *offsets);
  }
  if (comparison.kind == Kind::tokens) {
    if (both.same_tokens()) return std::nullopt;
    return describe_tokens(expected, actual, both.offsets());
  }
  if (comparison.kind == Kind::spacing) {
    std::optional<Offsets> gap;
    if (both.same_spacing(gap)) return std::nullopt;
    return gap ? walk(expected, actual, {Kind::lines}, *gap)
               : describe_tokens(expected, actual, both.offsets());
  }
  if (comparison.kind == Kind::lines ? both.same_lines() : both.same_bytes()) return std::nullopt;
  return (comparison.kind == Kind::lines ? describe_lines : describe_bytes)(expected, actual,
                                                                            both.offsets());
}

bool same_when_flattened(const Blob& expected, const Blob& actual) {
  return Walk(expected, actual, {}).same_when_flattened();
}

}  // namespace grader
