#pragma once

#include "languages/program.hpp"

namespace grader {

struct Ending {
  Outcome outcome = Outcome::finished;
  Message description;  ///< empty if it finished
};

Message oversized_globals(Bytes limit);

/// How a run ended, taking into account what the language's runtime said: a crash after an
/// allocation that was evidently refused is a matter of memory.
Ending ending_of(const RunResult& result, const Program& program, const RunLimits& limits);

}  // namespace grader
