#pragma once

#include "authoring/test_suite.hpp"

namespace grader {

/// Gives a problem that awaits its time limit the one that its rule derives on this machine, by
/// timing its submissions. The result is kept in the cache. Throws JudgeError if a test or the
/// checker is faulty.
void settle_time_limit(Problem& problem, Workshop& workshop, const Work& work);

}  // namespace grader
