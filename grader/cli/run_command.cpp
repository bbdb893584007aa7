#include "cli/background.hpp"
#include "cli/function_source.hpp"
#include "cli/invocation.hpp"
#include "judging/judge/own_run.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

struct RunFlags {
  std::string problem;
  SourceFlags sources;
  LimitFlags limits;

  void declare(Parser& parser) {
    parser.option("--problem", "PROBLEM", problem, tr("Use this problem's limits and function"));
    sources.declare(parser);
    limits.declare(parser);
    declare_sandbox(parser);
    parser.require("FILE… [--problem PROBLEM] < input", [this] { return !sources.files.empty(); });
  }
};

RunView build_and_run(const RunFlags& flags, const Invocation& invocation, Strings& warming) {
  FoundProblem named = flags.problem.empty() ? FoundProblem{} : invocation.find(flags.problem);
  flags.limits.apply_to(named.problem);
  OpenProblem found = invocation.open(std::move(named));
  if (flags.problem.empty()) found.config.encoding = invocation.catalog().encoding_of({});
  JudgingContext context(invocation, found.config);
  const Submission submission = invocation.submission(flags.sources, context.config, found.problem);
  invocation.settle(found.problem, context.workshop);
  std::optional<Blob> typed;
  const auto input = [&] {
    if (!typed)
      typed = invocation.standard_input(context.config.tool_limits.output, context.config.encoding);
    return *typed;
  };
  if (flags.problem.empty()) {
    fit_problem_to_input(found.problem, submission, input);
  } else {
    fit_problem_to_source(found.problem, flags.problem, submission);
  }
  RunView view = run_on_own_input(found.problem, submission, flags.limits.strict, input,
                                  context.workshop, invocation.stop);
  if (view.verdict != Verdict::je)
    warming = warming_command(invocation, context, submission, found.set);
  return view;
}

ExitStatus run_on_standard_input(const RunFlags& flags, const Invocation& invocation) {
  RunView view;
  Strings warming;
  try {
    view = build_and_run(flags, invocation, warming);
  } catch (const JudgeError& error) {
    view.verdict = Verdict::je;
    view.message = error.message();
  }
  start_in_background(warming, invocation.log);
  if (invocation.wants_json()) {
    invocation.report(view);
    return exit_status_of(view.verdict);
  }
  const bool terminal = isatty(STDOUT_FILENO) == 1;
  print(terminal ? printable(view.output) : view.output);
  if (terminal && !view.output.empty() && !view.output.ends_with('\n')) print("\n");
  print_aside(to_text(view, style_for(STDERR_FILENO, invocation.locale)));
  return exit_status_of(view.verdict);
}

}  // namespace

Command run_command() {
  return {"run", tr("Run a program on standard input"), run_on_standard_input};
}

}  // namespace grader
