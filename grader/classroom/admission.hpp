#pragma once

// An assignment's rules on languages, headers and calls.

#include "classroom/assignment.hpp"
#include "handin/answers.hpp"
#include "judge/result.hpp"

namespace grader {

/// The language that the task takes such a file for, among those of `config`. If it allows none
/// that fits, the usual one.
const Language& language_for(const Answer& answer, const Task& task, const Config& config);

/// A compile error, if the submission breaks a rule or cannot answer such a problem.
std::optional<Result> refusal_of(const Submission& submission, const Task& task);

/// A result for a submission that was not run.
Result unjudged(const Submission& submission, const Task& task, Verdict verdict,
                const Message& why);

}  // namespace grader
