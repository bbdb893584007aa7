#pragma once

#include "cli/commands.hpp"

namespace grader {

using Commands = std::map<std::string, ExitStatus (*)(const Invocation&)>;

/// All of `main`, for the grader and for its server. A command that is not among `commands` is the
/// server's, and this process becomes that program.
int run_program(int argc, char** argv, const Commands& commands);

}  // namespace grader
