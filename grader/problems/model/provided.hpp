#pragma once

// Making one program of a student's files and those that the problem provides.

#include "problems/model/problem.hpp"

namespace grader {

/// Why the two cannot make a program, if so.
std::optional<Message> misfit_with_provided(const Submission& submission, const Problem& problem);

/// Takes out the student's files that could pass for provided ones, or for what make is to build.
void drop_rivals(Submission& submission, const Problem& problem);

/// For a submission that has the provided files: settles which file starts it, and which are
/// compiled.
void join_with_provided(Submission& submission, const Problem& problem);

}  // namespace grader
