#pragma once

// The programs that a learner brings to `stress`.

#include "problems/testset/runs.hpp"

namespace grader {

/// Throws InputError, with the compiler's words, if it cannot be read or does not compile.
Program build_own_program(const fs::path& file, const std::optional<Signature>& signature,
                          Workshop& workshop, const std::stop_token& stop);

/// The room of a problem's own programs, but only so much time.
RunLimits own_program_limits(const Program& program, Duration time, const Workshop& workshop);

/// How a run that did not finish ended, with the last line of its standard error.
Message own_program_fault(const RunResult& run, const Program& program, const RunLimits& limits);

/// Likewise for a solution, which gets the problem's provided code if it is written for that.
Program build_own_solution(const fs::path& file, const Problem& problem, Workshop& workshop,
                           const std::stop_token& stop);

}  // namespace grader
