#pragma once

#include "cli/invocation.hpp"

namespace grader {

/// The `cache warm` command that would make the next compile of `submission` faster. Empty if there
/// is nothing to make.
Strings warming_command(const Invocation& invocation, JudgingContext& context,
                        Submission submission, const std::optional<fs::path>& set);

/// Starts `command` at the lowest priority and leaves it to end by itself, unless one that was
/// started in this way still runs. Call it once the sandbox has gone. It never fails.
void start_in_background(const Strings& command, const Log& log);

}  // namespace grader
