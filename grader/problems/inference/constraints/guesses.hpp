#pragma once

// What the samples suggest where the statement is silent. Each guess only narrows the description,
// since an input that the real problem forbids would blame a correct program.

#include "problems/inference/constraints/ranges.hpp"

namespace grader::constraints {

struct Assumption {
  Rules rules;
  Message doubt{};  ///< empty if the ranges' own doubts say enough
};

/// Of these, the first that the samples bear out is taken.
using Guess = std::vector<Assumption>;

/// That two lengths are equal, and that a number is a position.
std::vector<Guess> guess_sizes(const Outline& outline, const Solution& solution);

/// That rows are the edges of a graph, or the ends of intervals.
std::vector<Guess> guess_rows(const Outline& outline, const Solution& solution,
                              Sentences sentences);

/// That sizes which multiply are not all at their largest at once.
std::vector<Guess> guess_totals(const Outline& outline, const Solution& solution,
                                const Rules& rules);

}  // namespace grader::constraints
