#pragma once

// A student's deadlines, scores and history on a server, for a terminal.

#include "cli/server_client.hpp"

namespace grader {

void print_status(const ServerClient& client, const Invocation& invocation);

/// Their score in that assignment and its deadline. Empty if `id` is null.
std::string assignment_line(const ServerClient& client, const Json& id, Locale locale);

}  // namespace grader
