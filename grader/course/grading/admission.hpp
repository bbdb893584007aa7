#pragma once

// An assignment's rules on languages, headers and calls.

#include "course/grading/assignment.hpp"
#include "course/handin/answers.hpp"
#include "judging/judge/judge.hpp"

namespace grader {

/// The language that such a file is taken for, among the ids in `allowed`. If none fits, the usual
/// one; null if there is none.
const Language* language_for(const fs::path& file, const Strings& allowed, const Config& config);

/// A compile error, if the submission breaks a rule or cannot answer such a problem.
std::optional<Result> refusal_of(const Submission& submission, const Task& task);

/// A result for a submission that was not run.
Result unjudged(const Submission& submission, const Task& task, Verdict verdict,
                const Message& why);

/// Judges under those rules. `tests` are the task's. Any failure but Cancelled is a JE.
Result judge_task(const Task& task, TestSet& tests, const Submission& submission,
                  const JudgeOptions& options, const std::stop_token& stop);

}  // namespace grader
