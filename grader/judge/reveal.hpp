#pragma once

#include "judge/result.hpp"
#include "problem/problem.hpp"

namespace grader {

/// Whether a report may hold that test's data, or anything that a program made of it.
bool is_revealed(const Test& test, Reveal level);

/// Takes out of a test's result all that could tell of its data, unless that is revealed.
void conceal(TestResult& result, const Test& test, Reveal level);

}  // namespace grader
