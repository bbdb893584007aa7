#pragma once

// Notes that are tested by changing the source and running it again.

#include "explain/retrial.hpp"

namespace grader {

/// For a program that passes once its runtime's recursion limit is raised.
std::optional<Message> recursion_limit_note(Retrial& retrial, const Submission& submission);

/// For C whose output depends on a value that a function does not return. In C++ the sanitizers
/// see that.
std::optional<Message> missing_return_note(Retrial& retrial, const Submission& submission,
                                           const std::string& compile_output);

}  // namespace grader
