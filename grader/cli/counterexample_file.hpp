#pragma once

#include "cli/commands.hpp"

namespace grader {

/// Saves the input as counterexample.in, or under the first such name that is free or holds the
/// same already, and sets the command that reruns it. Where the working folder will not do, the
/// file goes among the temporary ones. It never fails.
void save_counterexample(Counterexample& found, const Problem& problem, const Options& options);

}  // namespace grader
