#pragma once

// A student's deadlines, scores and history on a server, for a terminal.

#include "cli/remote.hpp"

namespace grader {

void print_status(const Remote& remote, const Invocation& invocation);

/// Their score in that assignment and its deadline. Empty if `id` is null.
std::string assignment_line(const Remote& remote, const Json& id, Locale locale);

}  // namespace grader
