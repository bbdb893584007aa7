#include "cli/invocation.hpp"

namespace grader {
namespace {

struct StrengthenFlags {
  std::string problem;
  std::string time;
  bool write = false;

  void declare(Parser& parser) {
    declare_problem(parser, problem);
    parser.flag("--write", write, tr("Add the inputs that it finds to tests/"));
    parser.option("--time", "TIME", time,
                  tr("How long to go on; by default until every mutant is tried"));
    declare_jobs(parser);
    declare_sandbox(parser);
    parser.require("PROBLEM [--write] [--time TIME]", [this] { return !problem.empty(); });
  }
};

ExitStatus run_strengthen(const StrengthenFlags& flags, const Invocation& invocation) {
  StrengthenOptions how{.time = std::chrono::seconds(40), .exhaust_time = !flags.time.empty()};
  if (how.exhaust_time) how.time = parse_flag("--time", flags.time, parse_duration);
  auto [problem, set, config] = invocation.open_named(flags.problem);
  if (flags.write) folder_for_killers(problem);
  JudgingContext context(invocation, config, {problem.folder});
  invocation.settle(problem, context.workshop);
  const StatusLine status;
  Strengthening result =
      strengthen(problem, context.workshop, how, invocation.work(status, problem.id));
  status.show("");
  if (flags.write) write_killers(problem, result);
  invocation.report(result);
  return result.faults.empty() ? ExitStatus::done : ExitStatus::rejected;
}

}  // namespace

Command strengthen_command() {
  return {"strengthen", tr("Find mistakes that a problem's tests miss"), run_strengthen};
}

}  // namespace grader
