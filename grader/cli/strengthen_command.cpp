#include "cli/commands.hpp"

namespace grader {

ExitStatus strengthen_command(const Invocation& invocation) {
  const Options& options = invocation.options;
  StrengthenOptions how{std::chrono::seconds(100), !options.time.empty()};
  if (how.exhaust_time) how.time = parse_flag("--time", options.time, parse_duration);
  auto [problem, set, config] = invocation.open_named();
  if (options.write) folder_for_killers(problem);
  Engine engine(invocation, config, {problem.folder});
  invocation.settle(problem, engine.workshop);
  const StatusLine status;
  Strengthening result =
      strengthen(problem, engine.workshop, how, invocation.work(status, problem.id));
  status.show("");
  if (options.write) write_killers(problem, result);
  invocation.report(result);
  return result.faults.empty() ? ExitStatus::done : ExitStatus::rejected;
}

}  // namespace grader
