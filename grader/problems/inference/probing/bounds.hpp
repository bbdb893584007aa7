#pragma once

#include "problems/inference/probing/formula.hpp"

namespace grader::probing {

/// Gives the folded draft its names, and the ranges, patterns and counts that the reads ask for.
void add_bounds(Folding& folding, const History& history);

/// Makes a text that the validator treats as a number into one.
void make_integer(Draft& draft, std::size_t index);

}  // namespace grader::probing
