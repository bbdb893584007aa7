#pragma once

#include "judging/unit/suite_run.hpp"

namespace grader::unit {

/// Blanks out the definition of each of those tests that it finds. No line moves.
void cut_out(const std::vector<TestCase>& tests, SuiteSources& sources);

/// Its name without its parameters or its title.
std::string function_of(const TestCase& test);

}  // namespace grader::unit
