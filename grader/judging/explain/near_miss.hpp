#pragma once

// Notes for a program whose answers are nearly right, on every input that is tried.

#include "judging/explain/claim_tester.hpp"

namespace grader {

/// What alone sets its wrong outputs apart from the answers, if that is something usual.
std::optional<Message> near_miss(ClaimTester& tester, const Submission& submission,
                                 const Program& program);

/// For one that prints the right answer and then fails. `crashed` if the crash was traced.
std::optional<Message> right_but_failed(ClaimTester& tester, const Program& program, bool crashed);

}  // namespace grader
