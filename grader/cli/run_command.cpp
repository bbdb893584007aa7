#include <poll.h>

#include <array>

#include "base/display.hpp"
#include "cli/background.hpp"
#include "cli/commands.hpp"
#include "judge/compile.hpp"
#include "judge/timekeeper.hpp"
#include "language/ending.hpp"
#include "testset/test_file.hpp"

namespace grader {
namespace {

/// All of standard input. Waiting for it can be interrupted.
Blob read_standard_input(const Invocation& invocation, Bytes limit) {
  if (isatty(STDIN_FILENO) == 1) {
    print_aside(tr("Type the input, then Ctrl-D on a line of its own.\n",
                   "입력을 적은 뒤 빈 줄에서 Ctrl-D를 누르세요.\n")
                    .in(invocation.locale));
  }
  const Blob input = Blob::writable();
  std::array<char, 1 << 16> buffer{};
  while (input.size() <= limit.count) {
    if (invocation.stop.stop_requested()) throw Cancelled();
    pollfd readable{STDIN_FILENO, POLLIN, 0};
    if (poll(&readable, 1, 50) <= 0) continue;
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count == 0) return clean_test_data(input, "stdin", invocation.log);
    if (count < 0) {
      throw InputError(
          tr("cannot read standard input: {}", "표준 입력을 읽을 수 없습니다: {}", reason()));
    }
    input.append({buffer.data(), static_cast<std::size_t>(count)});
  }
  throw InputError(tr("the input is too large: the limit is {}",
                      "입력이 너무 큽니다. 한도는 {}입니다", to_string(limit)));
}

void build_and_run(const Invocation& invocation, RunView& view, Strings& warming) {
  const Options& options = invocation.options;
  const FoundProblem found =
      options.problem.empty() ? FoundProblem{} : invocation.catalog().find(options.problem);
  const Problem problem = invocation.with_flags(found.problem);
  Engine engine(invocation, invocation.config(found.set));
  Workshop& workshop = engine.workshop;
  const Submission submission = invocation.submission(engine.config);
  view.language = submission.language->id;
  view.sandbox = to_string(workshop.protection().mode);
  view.cgroups = cgroup_name(workshop.protection().cgroup_version);

  const Build build =
      compile_submission(submission, problem.signature, options.strict, workshop, invocation.stop);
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
  const Blob input = read_standard_input(invocation, engine.config.tool_limits.output);
  const auto [result, runs, borderline] =
      Timekeeper(*build.program, workshop).run(input, limits, invocation.stop);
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
