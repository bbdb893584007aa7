#pragma once

// Notes that point at the usual cause of a rejection. None of them changes a verdict.

#include "judge/result.hpp"
#include "language/submission.hpp"

namespace grader {

std::vector<Message> compile_error_hints(const Submission& submission, const std::string& output);

/// For a result with a failure.
std::vector<Message> failure_hints(const Submission& submission, const Result& result);

}  // namespace grader
