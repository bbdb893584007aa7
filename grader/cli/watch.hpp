#pragma once

#include <functional>

#include "cli/invocation.hpp"

namespace grader {

/// Calls `judge_once` now and whenever the submission's files are saved, until the invocation is
/// cancelled. A save calls off the judging that it outdates. Bad input is reported, and then waited
/// out, since the next save may mend it.
[[noreturn]] void watch(const SourceFlags& sources, const OpenProblem& opened,
                        const Invocation& invocation,
                        const std::function<ExitStatus(const Invocation&)>& judge_once);

}  // namespace grader
