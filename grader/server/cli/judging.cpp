#include "server/cli/judging.hpp"

#include "base/hash.hpp"
#include "base/names.hpp"
#include "cli/installation.hpp"
#include "server/worker/machine.hpp"
#include "server/worker/snapshot.hpp"

namespace grader::server {

int whole_flag(const char* flag, const std::string& value, int usual, int least, int most) {
  if (value.empty()) return usual;
  const int number = is_digits(value) && value.size() < 9 ? std::stoi(value) : -1;
  if (number >= least && number <= most) return number;
  throw InputError(tr("{} takes a whole number from {} to {}",
                      "{}에는 {} 이상 {} 이하의 정수를 적습니다", flag, least, most));
}

void require_sandbox(const Options& options) {
  if (options.sandbox != "none") return;
  throw InputError(
      tr("`grader {}` does not run without a sandbox; `grader doctor` shows which modes work",
         "`grader {}`은(는) 샌드박스 없이 실행할 수 없습니다. `grader doctor`로 쓸 수 있는 방식을 "
         "확인하세요",
         options.command));
}

Machine this_machine(const Invocation& invocation, Engine& engine, int seats) {
  Machine machine = describe_machine(engine.workshop, invocation.sandbox_settings(engine.config),
                                     seats, invocation.stop);
  machine.release = grader_version();
  return machine;
}

std::string own_settings_digest(const Invocation& invocation) {
  const std::optional<fs::path> file = own_settings(invocation.options);
  return Hasher().add(file ? judging_settings(*file) : "").digest();
}

Worker::Skills skills_of(Executor& executor, const DataFolder& data) {
  return {std::bind_front(&Executor::carry_out, &executor), [data] { return data.lacks_room(); }};
}

void end_well() {
  std::exit(static_cast<int>(ExitStatus::done));
}

}  // namespace grader::server
