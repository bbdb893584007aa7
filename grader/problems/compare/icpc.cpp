#include "problems/compare/icpc.hpp"

#include <cmath>
#include <cstdlib>

#include "problems/compare/cursor.hpp"
#include "problems/compare/describe.hpp"
#include "support/base/error.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

/// A longer token is compared piece by piece, as text.
constexpr std::size_t longest_number = 1 << 20;

bool at_token_end(Cursor& cursor) {
  return cursor.peek() == Cursor::end || is_space(static_cast<char>(cursor.peek()));
}

void read_piece(Cursor& cursor, std::string& piece) {
  piece.clear();
  while (piece.size() < longest_number && !at_token_end(cursor)) {
    const std::string_view window = cursor.window().substr(0, longest_number - piece.size());
    const auto length = std::find_if(window.begin(), window.end(), is_space) - window.begin();
    piece += window.substr(0, length);
    cursor.advance(length);
  }
}

/// Unlike parse_number, it takes hexadecimal, and a number too small for a double.
std::optional<double> as_float(const std::string& token) {
  char* end = nullptr;
  const double value = std::strtod(token.c_str(), &end);
  const bool whole = !token.empty() && end == token.c_str() + token.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool pieces_agree(const std::string& wanted, const std::string& given, bool may_be_numbers,
                  const Comparison::Flags& flags) {
  if (wanted == given) return true;
  const auto x =
      may_be_numbers && (flags.absolute || flags.relative) ? as_float(wanted) : std::nullopt;
  if (!x) return !flags.case_sensitive && lower_case(wanted) == lower_case(given);
  const auto y = as_float(given);
  if (!y) return false;
  const double error = std::abs(*x - *y);
  return (flags.absolute && error <= *flags.absolute) ||
         (flags.relative && error <= *flags.relative * std::abs(*x));
}

/// Stops at the first difference.
bool spaces_agree(Cursor& expected, Cursor& actual) {
  const auto at_space = [](Cursor& cursor) {
    return cursor.peek() != Cursor::end && at_token_end(cursor);
  };
  for (; at_space(expected) || at_space(actual); expected.advance(1), actual.advance(1)) {
    if (expected.peek() != actual.peek()) return false;
  }
  return true;
}

}  // namespace

Comparison icpc_comparison(const Strings& words, bool strict) {
  const Strings known{"case_sensitive", "space_change_sensitive", "float_absolute_tolerance",
                      "float_relative_tolerance", "float_tolerance"};
  Comparison comparison{Comparison::Kind::icpc};
  Comparison::Flags& flags = comparison.flags;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!is_one_of(word, known)) {
      throw InputError(
          tr("the default validator has no flag '{}'{}", word, suggestion(word, known)));
    }
    flags.case_sensitive |= word == known[0];
    flags.space_sensitive |= word == known[1];
    if (!word.starts_with("float")) continue;
    const auto tolerance = ++i < words.size() ? parse_number(words[i]) : std::nullopt;
    if (!tolerance || *tolerance < 0) {
      throw InputError(tr("{} needs a number, such as 1e-6", word));
    }
    const bool absolute = word != known[3];
    const bool relative = word != known[2];
    if (strict && ((absolute && flags.absolute) || (relative && flags.relative))) {
      throw InputError(tr("{} gives a tolerance a second time", word));
    }
    if (absolute) flags.absolute = tolerance;
    if (relative) flags.relative = tolerance;
  }
  return comparison;
}

Strings icpc_words(const Comparison::Flags& flags) {
  Strings words;
  if (flags.case_sensitive) words.emplace_back("case_sensitive");
  if (flags.space_sensitive) words.emplace_back("space_change_sensitive");
  if (flags.absolute)
    words.insert(words.end(), {"float_absolute_tolerance", fmt::format("{}", *flags.absolute)});
  if (flags.relative)
    words.insert(words.end(), {"float_relative_tolerance", fmt::format("{}", *flags.relative)});
  return words;
}

std::optional<Difference> compare_as_icpc(const Blob& expected, const Blob& actual,
                                          const Comparison::Flags& flags) {
  Cursor answer(expected);
  Cursor output(actual);
  std::string wanted;
  std::string given;
  while (true) {
    if (flags.space_sensitive && !spaces_agree(answer, output))
      return describe_bytes(expected, actual, {answer.offset(), output.offset()});
    answer.skip_while(is_space);
    output.skip_while(is_space);
    if (answer.peek() == Cursor::end && output.peek() == Cursor::end) return std::nullopt;
    const Offsets start{answer.offset(), output.offset()};
    for (bool first = true, ended = false; !ended; first = false) {
      read_piece(answer, wanted);
      read_piece(output, given);
      ended = at_token_end(answer) && at_token_end(output);
      if (!pieces_agree(wanted, given, first && ended, flags))
        return describe_tokens(expected, actual, start);
    }
  }
}

}  // namespace grader
