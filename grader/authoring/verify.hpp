#pragma once

#include "authoring/test_suite.hpp"
#include "authoring/verification.hpp"

namespace grader {

/// Checks a problem as its author should before using it. A fault of the problem is a failed check.
/// Throws JudgeError only if the sandbox cannot start.
Verification verify(const Problem& problem, Workshop& workshop, const Work& work);

}  // namespace grader
