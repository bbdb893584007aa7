#include "judging/judge/own_run.hpp"

#include "judging/judge/checkup.hpp"
#include "judging/judge/compile.hpp"
#include "judging/judge/leaks.hpp"
#include "judging/judge/run_repeater.hpp"
#include "languages/ending.hpp"
#include "problems/testset/runs.hpp"

namespace grader {
namespace {

void run_built(const Program& program, const Blob& input, TestSet& tests, RunView& view,
               const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  const Language& language = *program.recipe.language;
  const RunLimits limits =
      tests.workshop().limits_for(language, problem.limits(tests.workshop().config()));
  TestData data{input, Blob::of("")};
  // Where only single tests have arguments, a sample's are better than none.
  if (problem.usual_rules && problem.usual_rules->arguments.empty() &&
      problem.usual_rules->files.empty() && !problem.tests.empty() && problem.tests.front().sample)
    data.rules = &problem.tests.front().rules();
  const auto [result, runs, borderline] = RunRepeater().run(
      [&](Timing timing) { return run_on(tests, program, data, limits, timing, stop); }, limits);
  if (borderline) view.notes.push_back(borderline_note(runs));
  const Ending ending = ending_of(result, program, limits);
  if (ending.outcome == Outcome::failed) {
    require_working_language(language, problem.is_function(), false, tests.workshop(), stop,
                             problem.limits(tests.workshop().config()).memory);
  }
  view.language = language.id;
  view.verdict = verdict_of(ending.outcome);
  view.message = ending.description;
  view.usage = result.usage;
  view.output = result.returned.read(0, limits.output.count);
  view.printed = problem.is_function() ? result.output.read(0, limits.output.count) : "";
  view.errors = result.errors;
  if (view.verdict != Verdict::ac) return;
  if (const auto leak = LeakCheck(tests, program).leak_on(data, limits, stop)) {
    view.verdict = Verdict::rte;
    view.message = *leak;
  }
}

}  // namespace

RunView run_on_own_input(Problem problem, const Submission& submission, bool strict,
                         const std::function<Blob()>& input, Workshop& workshop,
                         const std::stop_token& stop) {
  if (problem.framework() != nullptr)
    throw InputError(tr("{} is judged by unit tests, and has no input", problem.id));
  RunView view;
  view.language = submission.language->id;
  try {
    view.sandbox = to_string(workshop.protection().mode);
    view.cgroups = cgroup_name(workshop.protection().cgroup_version);
    const Build build = compile_for(problem, submission, strict, workshop, stop);
    view.compile_output = build.output;
    view.notes = build.notes;
    view.verdict = Verdict::ce;
    if (build.too_large) {
      view.verdict = Verdict::mle;
      view.message = oversized_globals(
          workshop.limits_for(*submission.language, problem.limits(workshop.config())).memory);
    }
    if (!build.program) return view;
    if (problem.is_interactive()) problem.kind = BatchProblem{};
    TestSet tests(problem, workshop);
    run_built(*build.program, input(), tests, view, stop);
  } catch (const JudgeError& error) {
    view.verdict = Verdict::je;
    view.message = error.message();
  }
  return view;
}

}  // namespace grader
