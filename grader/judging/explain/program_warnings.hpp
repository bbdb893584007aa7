#pragma once

#include "judging/judge/result.hpp"
#include "languages/workshop.hpp"
#include "problems/model/problem.hpp"

namespace grader {

/// Adds the faults of an accepted program to `result.warnings`: the compiler's serious warnings,
/// which cost nothing more, and with `sanitize` the first undefined behaviour on a revealed test.
/// That takes a build and a few seconds of runs at most, once for each program and set of tests.
/// It changes nothing else of the result, and throws only Cancelled.
void add_program_warnings(Result& result, const Problem& problem, const Submission& submission,
                          bool sanitize, Workshop& workshop, const std::stop_token& stop);

}  // namespace grader
