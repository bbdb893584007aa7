#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// An expression is to lie within an interval.
struct Goal {
  const Expression& expression;
  Interval wanted;

  bool is_met(const Scope& scope) const {
    const Interval value = expression.evaluate(scope);
    return value.low >= wanted.low && value.high <= wanted.high;
  }
};

/// A value within `span`, in units of `decimals`, with which the variable meets the goal. It is
/// near to the present one, and `rising` breaks a tie. The scope is left as it was.
std::optional<std::int64_t> nearest_value(const Goal& goal, Scope& scope, VariableIndex slot,
                                          Span span, int decimals, bool rising);

}  // namespace grader::input
