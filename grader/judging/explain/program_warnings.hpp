#pragma once

#include "judging/judge/result.hpp"
#include "languages/workshop.hpp"
#include "problems/model/problem.hpp"

namespace grader {

enum class WarningSearch {
  compiler,    ///< its serious warnings, which cost nothing more
  sanitizers,  ///< the first undefined behaviour on a revealed test: a build and a few seconds of
               ///< runs
};

/// Adds the faults of an accepted program to `result.warnings`. It changes nothing else of the
/// result, and throws only Cancelled.
void add_program_warnings(Result& result, const Problem& problem, const Submission& submission,
                          WarningSearch search, Workshop& workshop, const std::stop_token& stop);

}  // namespace grader
