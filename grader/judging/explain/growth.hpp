#pragma once

#include "judging/explain/budget.hpp"
#include "judging/judge/explanation.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

/// Runs the program on fresh inputs of rising size, first in the style of the test that it failed.
/// Empty unless the measurements follow a pattern that accounts for that failure.
std::optional<Growth> measure_growth(TestSet& tests, const Program& program, const Test& failed,
                                     bool of_memory, Budget& budget,
                                     std::size_t most_styles = SIZE_MAX);

}  // namespace grader
