#pragma once

#include "problems/input/description/description.hpp"
#include "support/base/record_names.hpp"

namespace grader::input {

/// How the values of an array, a string, a grid, weights or the rounds of a repeat relate.
enum class Pattern {
  random,
  lowest,
  highest,
  equal,
  extremes,    ///< each is at or next to one end of its range
  few,         ///< two or three values
  small,       ///< near zero
  magnitudes,  ///< every order of magnitude is as likely
  ascending,
  descending,
  alternating,  ///< the two ends in turn; on a line, so that `l r` is the widest span
  palindrome,
  outlier,  ///< all equal but one, mostly the first or the last
};

inline NameTable<Pattern> name_table(Pattern) {
  using enum Pattern;
  return {{random, "random"},         {lowest, "all-lowest"},       {highest, "all-highest"},
          {equal, "all-equal"},       {extremes, "extremes"},       {few, "few-values"},
          {small, "near-zero"},       {magnitudes, "magnitudes"},   {ascending, "ascending"},
          {descending, "descending"}, {alternating, "alternating"}, {palindrome, "palindrome"},
          {outlier, "outlier"}};
}

constexpr std::int64_t unlimited_scale = INT64_MAX;

/// What kind of input to make. The same style gives the same bytes on every machine.
struct Style {
  std::string name;
  std::uint64_t seed = 0;
  std::int64_t scale = 0;  ///< sizes go about this far above their least
  Pattern pattern = Pattern::random;
  std::optional<std::size_t> shape{};  ///< taken modulo each element's shapes; by default any
  std::optional<Bound> aim{};          ///< a bound to reach
  std::int64_t shortfall = 0;  ///< the largest sizes may be this much less, up to two thirds

  /// Holds one variable to a value, and the others of its role to the same share of their greatest.
  std::optional<std::pair<VariableIndex, std::int64_t>> share{};
};

/// The tests of a description, small ones first. With `brief`, without the middle sizes.
std::vector<Style> plan_tests(const Description& description, bool brief = false);

/// The `index`th input of an endless search, which starts tiny and mostly stays small.
Style search_style(const Description& description, std::uint64_t index);

/// The names of the shapes that the element can take.
Strings shapes_of(const Grid& grid);
Strings shapes_of(const Graph& graph);

}  // namespace grader::input
