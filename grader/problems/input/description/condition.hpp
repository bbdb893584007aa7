#pragma once

// A condition on lists is arithmetic over variables, and steps that give those their values. In
// `a[i] <= sum(a)`, one step adds up the list, one runs over the positions and one fetches an item.

#include "problems/input/description/expression.hpp"
#include "support/base/record_names.hpp"

namespace grader::input {

/// All that was read under one name: a value, a list, or the lists of a repeat's rounds.
using SeriesIndex = std::size_t;

struct Step;

/// Nested loops, with terms to evaluate at each position. One at which a step finds no item is
/// skipped.
struct Walk {
  /// A sum over the earlier positions.
  struct Carry {
    VariableIndex slot;
    Expression next;
  };

  std::vector<Step> steps;
  std::vector<Expression> terms;  ///< one, or the parts of a pair
  std::vector<Carry> carries;
};

struct Step {
  enum class Kind { loop, item, length, route, sum, least, greatest, distinct };

  Kind kind;
  VariableIndex slot;  ///< which gets its value
  SeriesIndex series = 0;
  std::vector<Expression> subscripts{};  ///< or the ends of a route
  std::vector<Walk> walks{};             ///< that it sums up

  bool is_aggregate() const { return kind >= Kind::sum; }
};

inline NameTable<Step::Kind> name_table(Step::Kind) {
  using enum Step::Kind;
  return {{loop, "loop"}, {item, "item"}, {length, "length"}, {route, "route"},
          {sum, "sum"},   {least, "min"}, {greatest, "max"},  {distinct, "distinct"}};
}

}  // namespace grader::input
