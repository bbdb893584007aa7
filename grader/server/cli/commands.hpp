#pragma once

#include "cli/commands.hpp"
#include "server/cli/whereabouts.hpp"

namespace grader::server {

ExitStatus serve_command(const Invocation& invocation);
ExitStatus worker_command(const Invocation& invocation);
ExitStatus user_command(const Invocation& invocation);
ExitStatus backup_command(const Invocation& invocation);
ExitStatus migrate_command(const Invocation& invocation);

}  // namespace grader::server
