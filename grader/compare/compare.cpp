#include "compare/compare.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/text.hpp"
#include "base/units.hpp"
#include "compare/cursor.hpp"
#include "compare/describe.hpp"
#include "compare/returned.hpp"

namespace grader {
namespace {

std::size_t common_prefix(std::string_view a, std::string_view b) {
  const std::size_t size = std::min(a.size(), b.size());
  std::size_t at = 0;
  for (constexpr std::size_t block = 32; at + block <= size; at += block) {
    if (std::memcmp(a.data() + at, b.data() + at, block) != 0) break;
  }
  while (at < size && a[at] == b[at]) ++at;
  return at;
}

bool ends_token(int next) {
  return next == Cursor::end || is_space(static_cast<char>(next));
}
bool ends_line(int next) {
  return next == Cursor::end || next == '\n';
}

/// The answer and the output, read side by side. Each comparison returns whether they agree, and
/// otherwise leaves both at the place where they do not.
class Walk {
 public:
  Walk(const Blob& expected, const Blob& actual) : expected_(expected), actual_(actual) {}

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
      skip_both([](char c) { return c != '\n' && is_space(c); });
      if (!ends_line(expected_.peek()) || !ends_line(actual_.peek())) return false;
      if (expected_.peek() == Cursor::end || actual_.peek() == Cursor::end) {
        skip_both(is_space);
        return both_ended();
      }
    }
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

  bool both_ended() { return expected_.peek() == Cursor::end && actual_.peek() == Cursor::end; }

  Cursor expected_;
  Cursor actual_;
};

}  // namespace

Strings comparison_names() {
  return {"tokens", "lines", "exact", "float"};
}

Comparison named_comparison(std::size_t index) {
  const auto kind = static_cast<Comparison::Kind>(index);
  return {kind, kind == Comparison::Kind::floats ? default_tolerance : 0};
}

bool within_tolerance(double expected, double actual, double tolerance) {
  // The slack keeps a difference of exactly the tolerance from failing through binary rounding.
  const double scale = std::max(1.0, std::abs(expected));
  return std::abs(expected - actual) <= (tolerance + (tolerance > 0 ? 1e-15 : 0)) * scale;
}

std::optional<Difference> compare(const Blob& expected, const Blob& actual,
                                  const Comparison& comparison) {
  using Kind = Comparison::Kind;
  if (comparison.kind == Kind::json) return compare_json(expected, actual, comparison.tolerance);
  Walk walk(expected, actual);
  if (comparison.kind == Kind::floats) {
    const auto offsets = walk.first_distant_token(comparison.tolerance);
    if (!offsets) return std::nullopt;
    return describe_tokens(expected, actual, *offsets);
  }
  if (comparison.kind == Kind::tokens) {
    if (walk.same_tokens()) return std::nullopt;
    return describe_tokens(expected, actual, walk.offsets());
  }
  if (comparison.kind == Kind::lines ? walk.same_lines() : walk.same_bytes()) return std::nullopt;
  return describe_lines(expected, actual, walk.offsets());
}

}  // namespace grader
