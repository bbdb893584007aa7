#pragma once

// `explain` for a learner's own problem, whose description may have to be inferred. Each of these
// throws only Cancelled.

#include "judging/explain/described_problem.hpp"
#include "judging/explain/explain.hpp"

namespace grader {

std::optional<Explanation> explain(DescribedProblem& problem, const Submission& submission,
                                   const Result& result, ExplainOptions options,
                                   const std::stop_token& stop);

/// Shrinks and explains `options.rules.start`, an input that is taken to be valid. If need be, its
/// structure is inferred from the known inputs and from `examples`. Empty if the program does not
/// fail on it.
std::optional<Explanation> explain_input(DescribedProblem& problem, const Submission& submission,
                                         const Result& result, ExplainOptions options,
                                         Strings examples, const std::stop_token& stop);

}  // namespace grader
