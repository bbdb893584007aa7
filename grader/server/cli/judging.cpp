#include "server/cli/judging.hpp"

#include "cli/installation.hpp"
#include "server/versions/snapshot.hpp"
#include "server/worker/worker_info.hpp"
#include "support/base/hash.hpp"
#include "support/base/names.hpp"

namespace grader::server {

int whole_flag(const char* flag, const std::string& value, int usual, FlagBounds bounds) {
  if (value.empty()) return usual;
  const int number = is_digits(value) && value.size() < 9 ? std::stoi(value) : -1;
  if (number >= bounds.least && number <= bounds.most) return number;
  throw InputError(tr("{} takes a whole number from {} to {}", flag, bounds.least, bounds.most));
}

void require_sandbox(const char* command, const SandboxFlags& sandbox) {
  if (sandbox.mode != "none") return;
  throw InputError(
      tr("`grader {}` does not run without a sandbox; `grader doctor` shows which modes work",
         command));
}

WorkerInfo this_machine(const Invocation& invocation, JudgingContext& context, int seats) {
  WorkerInfo machine = describe_worker(
      context.workshop, invocation.sandbox_settings(context.config), seats, invocation.stop);
  machine.release = grader_version();
  return machine;
}

std::string own_settings_digest(const Invocation& invocation) {
  const std::optional<fs::path> file = invocation.shared.settings.own_file();
  return Hasher().add(file ? judging_settings(*file) : "").digest();
}

Worker::Callbacks callbacks_of(JobExecutor& executor, const DataFolder& data) {
  return {std::bind_front(&JobExecutor::carry_out, &executor),
          [data] { return data.lacks_room(); }};
}

void end_well() {
  std::exit(static_cast<int>(ExitStatus::done));
}

}  // namespace grader::server
