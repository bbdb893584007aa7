#pragma once

#include "problems/import/imported_problem.hpp"
#include "problems/import/page.hpp"

namespace grader {

/// Reads what a statement says of judging, in Korean or English: the limits, the error that is
/// allowed, whether several answers are right, and whether it is interactive.
void read_stated_rules(const StatementPage& page, ImportedProblem& problem);

}  // namespace grader
