#pragma once

// What a learner's source says about a problem that does not say it itself.

#include "problems/model/problem.hpp"

namespace grader {

/// Makes mere test pairs a function problem, if the source only defines a function and they hold
/// its values. Throws InputError where the source shows that the problem which was called `name` is
/// another, or that its examples were misread.
void fit_problem_to_source(Problem& problem, const std::string& name, const Submission& submission);

/// Likewise for one input with no answer, which is asked for only if the source is of that kind.
void fit_problem_to_input(Problem& problem, const Submission& submission,
                          const std::function<Blob()>& input);

}  // namespace grader
