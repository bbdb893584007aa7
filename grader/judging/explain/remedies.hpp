#pragma once

// Notes that are tested by changing the source and running it again.

#include "judging/explain/claim_tester.hpp"

namespace grader {

/// For C whose output depends on a value that a function does not return. In C++ the sanitizers
/// see that.
std::optional<Message> missing_return_note(ClaimTester& tester, const Submission& submission,
                                           const std::string& compile_output);

/// The crash, if its line can be trusted. Where an optimiser blurs lines, it is found again in a
/// build that has none.
std::optional<Crash> with_exact_line(const Crash& crash, ClaimTester& tester,
                                     const Submission& submission);

}  // namespace grader
