#include "base/display.hpp"
#include "cli/background.hpp"
#include "cli/commands.hpp"
#include "judge/compile.hpp"
#include "judge/timekeeper.hpp"
#include "language/ending.hpp"
#include "testset/runs.hpp"

namespace grader {
namespace {

void build_and_run(const Invocation& invocation, RunView& view, Strings& warming) {
  const Options& options = invocation.options;
  OpenProblem found = options.problem.empty() ? invocation.open({}) : invocation.open_named();
  Problem& problem = found.problem;
  Engine engine(invocation, found.config);
  Workshop& workshop = engine.workshop;
  const Submission submission = invocation.submission(engine.config, problem);
  invocation.settle(problem, workshop);
  view.language = submission.language->id;
  view.sandbox = to_string(workshop.protection().mode);
  view.cgroups = cgroup_name(workshop.protection().cgroup_version);

  const Build build = compile_for(problem, submission, options.strict, workshop, invocation.stop);
  warming = warming_command(invocation, engine, submission, found.set);
  view.compile_output = build.output;
  view.notes = build.notes;
  view.verdict = Verdict::ce;
  if (build.too_large) {
    view.verdict = Verdict::mle;
    view.message = oversized_globals(
        workshop.limits_for(*submission.language, problem.limits(engine.config)).memory);
  }
  if (!build.program) return;

  const Language& language = *build.program->recipe.language;
  const RunLimits limits = workshop.limits_for(language, problem.limits(engine.config));
  const Blob input = invocation.standard_input(engine.config.tool_limits.output);
  problem.interactor.reset();  // the user speaks in its place
  TestSet tests(problem, workshop);
  const auto [result, runs, borderline] = Timekeeper().run(
      [&](Timing timing) {
        return run_on(tests, *build.program, {input, Blob::of("")}, limits, timing,
                      invocation.stop);
      },
      limits);
  if (borderline) view.notes.push_back(borderline_note(runs));
  const Ending ending = ending_of(result, *build.program, limits);
  view.language = language.id;
  view.verdict = verdict_of(ending.outcome);
  view.message = ending.description;
  view.usage = result.usage;
  view.output = result.returned.read(0, limits.output.count);
  view.printed = problem.signature ? result.output.read(0, limits.output.count) : "";
  view.errors = result.errors;
}

}  // namespace

ExitStatus run_command(const Invocation& invocation) {
  RunView view;
  Strings warming;
  try {
    build_and_run(invocation, view, warming);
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

}  // namespace grader
