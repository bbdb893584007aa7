#pragma once

// Notes that point at the cause of a rejection, each resting on two facts. None changes a verdict.

#include "judging/judge/compile_mends.hpp"
#include "judging/judge/result.hpp"
#include "problems/model/problem.hpp"

namespace grader {

std::vector<Message> compile_error_hints(const Submission& submission, const std::string& output,
                                         const Recompile& recompile);

/// For a source that opens a file of its own, and a run that shows it. The run chooses what this
/// says, so it must be one that is revealed.
std::optional<Message> local_file_hint(const Problem& problem, const Submission& submission,
                                       const Failure& failure);

/// The arguments and the files of a test, if it has any. It must be one that is revealed.
std::optional<Message> how_it_ran(const Test& test);

}  // namespace grader
