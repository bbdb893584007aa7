#pragma once

#include "authoring/scaffold.hpp"
#include "authoring/test_suite.hpp"

namespace grader {

/// Writes each test into `folder` as NAME.in and NAME.ans, named so that they sort in judging
/// order. Throws InputError, having written nothing, if a test is invalid or, unless `force`, a
/// file there differs.
Written write_tests(const Problem& problem, Workshop& workshop, const fs::path& folder, bool force,
                    const Work& work);

}  // namespace grader
