#include "problems/compare/numbered_case.hpp"

namespace grader {
namespace {

/// How many words end before that place. The one at the place is the first that differs.
std::size_t words_before(const Difference& place, std::string_view text) {
  std::size_t words = 0;
  Difference at;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (std::pair(at.line, at.column) >= std::pair(place.line, place.column)) break;
    if (i > 0 && is_space(text[i]) && !is_space(text[i - 1])) ++words;
    at.column += (text[i] & 0xc0) == 0x80 ? 0 : 1;
    if (text[i] == '\n') at = {at.line + 1, 1, {}};
  }
  return words;
}

}  // namespace

std::string case_at(const Difference& difference, const Blob& expected, const Blob& actual) {
  constexpr std::int64_t longest = 4 << 20;
  if (trim(expected.read(0, 3)) != "#1" || expected.size() > longest) return "";
  const std::string output = actual.read(0, longest);
  const Strings given = split_words(output);
  const Strings wanted = split_words(expected.text());
  const std::size_t place = words_before(difference, output);
  // A word too many stands where the next case's label should, but belongs to the case before.
  const bool is_extra = place > 0 && place < given.size() && !given[place].starts_with('#');
  std::size_t cases = 0;
  for (std::size_t i = 0; i < std::min(place + (is_extra ? 0 : 1), wanted.size()); ++i)
    cases += wanted[i] == "#" + std::to_string(cases + 1) ? 1 : 0;
  return "#" + std::to_string(cases);
}

}  // namespace grader
