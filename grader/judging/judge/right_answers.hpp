#pragma once

// Deciding by comparison, where more outputs than the stored answer may be right.

#include "judging/judge/output_judge.hpp"

namespace grader {

CheckerResult compared(const Problem& problem, const Comparison& comparison, const Blob& answer,
                       const Blob& output);

/// Amends a rejection if a C function's array, which came without its length, only goes on after
/// the answer has ended.
void weigh_further_items(CheckerResult& ruling, const Recipe& recipe, const Blob& answer,
                         const Blob& output);

}  // namespace grader
