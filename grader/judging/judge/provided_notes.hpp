#pragma once

// Notes for a student's code that does not fit the code that the problem provides. Each takes the
// submission with the provided files in it.

#include "languages/submission.hpp"

namespace grader {

/// From what a compiler or a linker said: a missing function, or a second `main`.
std::vector<Message> misfits_in_build(const Submission& program, const std::string& output);

/// From the exception that ended an interpreter. The run chooses what this says, so it must be one
/// that is revealed.
std::optional<Message> misfit_in_run(const Submission& program, const std::string& errors);

}  // namespace grader
