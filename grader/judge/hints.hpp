#pragma once

// Notes that point at the usual cause of a rejection. None of them changes a verdict.

#include "judge/result.hpp"
#include "language/submission.hpp"

namespace grader {

std::vector<Message> compile_error_hints(const Submission& submission, const std::string& output);

std::optional<Message> missing_return_hint(const std::string& compile_output);

// The run chooses what these say, so it must be one that is revealed.

std::optional<Message> local_file_hint(const Submission& submission, const Failure& failure);
std::vector<Message> failure_hints(const Submission& submission, const Failure& failure);

}  // namespace grader
