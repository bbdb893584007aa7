#pragma once

#include "cli/parser.hpp"

namespace grader {

/// In the order of the help. The server's commands have nothing to run.
std::vector<Command> all_commands();

/// All of `main`, for the grader and for its server. For a command that has nothing to run, this
/// process becomes the server's program.
int run_program(int argc, char** argv, const std::vector<Command>& commands);

}  // namespace grader
