#pragma once

// `verify` and `strengthen` for the problems that a test framework runs.

#include "authoring/strengthen.hpp"
#include "authoring/verification.hpp"

namespace grader {

/// Judges the reference and each submission, and adds their rows and checks.
void check_in_framework(Problem problem, Workshop& workshop, const Work& work,
                        Verification& report);

/// The mutants of the reference that pass every unit test. For a problem that marks students'
/// tests, they are those of the correct version that pass the reference's tests.
Strengthening strengthen_unit_tests(Problem problem, Workshop& workshop,
                                    const StrengthenOptions& options, const Work& work);

}  // namespace grader
