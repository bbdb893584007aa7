#pragma once

// What a learner's source says about a problem that does not say it itself.

#include "judging/judge/result.hpp"
#include "problems/model/problem.hpp"

namespace grader {

/// Puts a table's columns in the order of the source's parameters, if they are clearly out of
/// order. Makes mere test pairs a function problem, if the source only defines a function and they
/// hold its values. Throws InputError where the source shows that the problem which was called
/// `name` is another, or that its examples were misread.
void fit_problem_to_source(Problem& problem, const std::string& name, const Submission& submission);

/// Likewise for one input with no answer, which is asked for only if the source is of that kind.
void fit_problem_to_input(Problem& problem, const Submission& submission,
                          const std::function<Blob()>& input);

/// Turns a rejection into JE if the problem was read from a site's examples, and the failure shows
/// that the site would have run the source differently, as with a library that is missing here.
/// Returns whether it did.
bool withhold_unfair_rejection(Result& result, const Problem& problem,
                               const Submission& submission);

}  // namespace grader
