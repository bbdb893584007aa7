#pragma once

#include "cli/invocation.hpp"
#include "server/cli/data_location.hpp"

namespace grader::server {

ExitStatus run_serve(const ServeFlags& flags, const Invocation& invocation);
ExitStatus run_worker(const WorkerFlags& flags, const Invocation& invocation);
ExitStatus run_user(const UserFlags& flags, const Invocation& invocation);
ExitStatus run_backup(const BackupFlags& flags, const Invocation& invocation);
ExitStatus run_migrate(const StorageFlags& flags, const Invocation& invocation);

}  // namespace grader::server
