#include "cli/background.hpp"
#include "cli/commands.hpp"
#include "cli/watch.hpp"
#include "judge/judge.hpp"

namespace grader {
namespace {

fs::path report_path(const std::string& report) {
  return report.substr(report.find('=') + 1);
}

void refuse_to_overwrite_sources(const Options& options) {
  for (const std::string& report : options.reports) {
    for (const std::string& file : options.files) {
      if (resolve(report_path(report)) != resolve(file)) continue;
      throw InputError(tr("--report would overwrite the source file {}",
                          "--report가 소스 파일 {}을(를) 덮어쓰게 됩니다", file));
    }
  }
}

Result judge_with_progress(const Invocation& invocation, Strings& warming) {
  const Options& options = invocation.options;
  FoundProblem found = invocation.catalog().find(options.problem);
  const Problem problem = invocation.with_flags(std::move(found.problem));
  Engine engine(invocation, invocation.config(found.set), {problem.folder});
  const Submission submission = invocation.submission(engine.config);

  const TextStyle style = style_for(STDERR_FILENO, invocation.locale);
  const StatusLine status;
  JudgeOptions judging{options.samples, options.all, options.strict, invocation.jobs(), {}};
  if (status.columns() > 0) {
    judging.progress = [&](const std::vector<TestResult>& tests) {
      status.show(progress_text(tests, style, status.columns()));
    };
  }
  if (!options.watch) {
    judging.interrupted = [&](const std::vector<TestResult>& tests) {
      status.show("");
      print_aside(interruption_text(tests, style));
    };
  }
  status.show(Page(style).add(tr("  Compiling…", "  컴파일 중…"), Tone::faint).text());
  Result result = judge(problem, submission, judging, engine.workshop, invocation.stop);
  warming = warming_command(invocation, engine, submission, found.set);
  return result;
}

std::string render(const Result& result, bool json, TextStyle style, const Options& options) {
  return json ? to_json(result, style.locale) : to_text(result, style, !options.no_explain);
}

ExitStatus judge_and_report(const Invocation& invocation) {
  const Options& options = invocation.options;
  Strings warming;
  const Result result = judge_with_progress(invocation, warming);
  print(render(result, invocation.wants_json(), style_for(STDOUT_FILENO, invocation.locale),
               options));
  ExitStatus status = exit_status_of(result.verdict);
  for (const std::string& report : options.reports) {
    try {
      write_file(report_path(report),
                 render(result, report.starts_with("json="), {invocation.locale}, options));
    } catch (const InputError& error) {
      invocation.log.warn(error.message());  // standard output already has its one document
      status = ExitStatus::bad_input;
    }
  }
  start_in_background(warming, invocation.log);
  return status;
}

}  // namespace

ExitStatus judge_command(const Invocation& invocation) {
  refuse_to_overwrite_sources(invocation.options);
  if (invocation.options.watch) watch(invocation, judge_and_report);
  return judge_and_report(invocation);
}

}  // namespace grader
