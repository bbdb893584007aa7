#pragma once

// What `serve` and `worker` share.

#include "cli/invocation.hpp"
#include "server/worker/job_executor.hpp"
#include "server/worker/worker.hpp"

namespace grader::server {

struct FlagBounds {
  int least = 0;
  int most = 0;
};

/// A flag's value, or `usual` if it is not given. Throws InputError.
int whole_flag(const char* flag, const std::string& value, int usual, FlagBounds bounds);

/// Throws InputError for `--sandbox none`.
void require_sandbox(const char* command, const SandboxFlags& sandbox);

WorkerInfo this_machine(const Invocation& invocation, JudgingContext& context, int seats);

/// Equal for two processes whose users' own configurations judge alike.
std::string own_settings_digest(const Invocation& invocation);

Worker::Callbacks callbacks_of(JobExecutor& executor, const DataFolder& data);

/// A signal is how a service is meant to end, so it must not go on to end the process as a failure.
[[noreturn]] void end_well();

}  // namespace grader::server
