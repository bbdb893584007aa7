#pragma once

#include "languages/workshop.hpp"
#include "problems/model/problem.hpp"

namespace grader {

/// Builds a student's submission, with notes on what stricter judges would refuse and on the usual
/// causes of a compile error. `strict` makes the former compile errors, and tries no other
/// language.
Build compile_submission(const Submission& submission, const std::optional<Signature>& signature,
                         bool strict, Workshop& workshop, const std::stop_token& stop);

/// Likewise, under the problem's own rules and with the files that it includes.
Build compile_for(const Problem& problem, const Submission& submission, bool strict,
                  Workshop& workshop, const std::stop_token& stop);

}  // namespace grader
