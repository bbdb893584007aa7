#pragma once

#include "problems/inference/probing/formula.hpp"

namespace grader::probing {

/// Of a text that is described as a number.
constexpr int most_digits = 18;

/// Gives the folded draft its names, and the ranges, patterns and counts that the reads ask for.
void add_bounds(Folding& folding, const History& history);

/// Lets expressions use it. A text that the validator treats as a number becomes one.
void declare(Draft& draft, Variable variable);

}  // namespace grader::probing
