#include "cli/invocation.hpp"
#include "problems/inference/infer.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

struct DescribeFlags {
  std::string problem;

  void declare(Parser& parser) {
    declare_problem(parser, problem);
    declare_sandbox(parser);
    parser.require("PROBLEM", [this] { return !problem.empty(); });
  }
};

ExitStatus run_describe(const DescribeFlags& flags, const Invocation& invocation) {
  const OpenProblem found = invocation.open_named(flags.problem);
  JudgingContext context(invocation, found.config, {found.problem.folder});
  TestSet tests(found.problem, context.workshop);
  const std::optional<InferredInput> inferred = infer_input(tests, invocation.stop);
  if (!inferred) return ExitStatus::rejected;
  print(fmt::format("# inferred: {}; stated bounds: {}\n", to_string(inferred->basis),
                    inferred->has_stated_bounds));
  for (const Message& doubt : inferred->doubts)
    print("# " + printable_line(doubt.in(invocation.locale)) + "\n");
  print(printable(inferred->yaml));
  return ExitStatus::done;
}

}  // namespace

Command describe_command() {
  return {"describe", tr("Print or infer the description of a problem's input"), run_describe};
}

}  // namespace grader
