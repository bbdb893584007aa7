#pragma once

// Hints under an assignment's rules, for `grade` and for the server.

#include "course/grading/assignment.hpp"
#include "judging/repair/diagnose.hpp"

namespace grader {

/// How far the search went that gave this result its diagnosis.
HintLevel level_sought(const Result& result);

/// Whether the submission would break a rule once the fix is applied.
bool breaks_rules(const Fix& fix, Submission submission, const Forbidden& forbidden);

/// It uses only what the task reveals to students, and offers no fix that the task forbids. Even
/// one that found nothing tells `level_sought` so. Throws only Cancelled.
Diagnosis diagnose_task(const Task& task, const Submission& submission, const Result& result,
                        const DiagnoseOptions& options, Workshop& workshop,
                        const std::stop_token& stop);

}  // namespace grader
