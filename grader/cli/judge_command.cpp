// `judge`, and `stress`, which is `judge` with a search that is longer and always takes place.

#include "cli/background.hpp"
#include "cli/checkout.hpp"
#include "cli/ci_output.hpp"
#include "cli/counterexample_file.hpp"
#include "cli/function_source.hpp"
#include "cli/judge_flags.hpp"
#include "cli/saved_description.hpp"
#include "cli/watch.hpp"
#include "judging/explain/full_size_check.hpp"
#include "judging/explain/inferred_search.hpp"
#include "judging/explain/program_warnings.hpp"
#include "judging/explain/stress.hpp"
#include "judging/judge/judge.hpp"
#include "judging/repair/diagnose.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/model/submitted.hpp"

namespace grader {
namespace {

constexpr std::chrono::seconds usual_stress(30);

AfterTests after_tests(const JudgeFlags& flags) {
  return flags.stress ? AfterTests::search : AfterTests::nothing;
}

void refuse_to_overwrite_sources(const JudgeFlags& flags, const Invocation& invocation) {
  for (const std::string& report : invocation.shared.output.reports) {
    Strings files = flags.sources.files;
    files.insert(files.end(), {flags.brute_force, flags.generator});
    for (const std::string& file : files) {
      if (file.empty() || resolve(report_path(report)) != resolve(file)) continue;
      throw InputError(tr("--report would overwrite the source file {}", file));
    }
  }
}

Result judge_with_progress(const JudgeFlags& flags, const Invocation& invocation,
                           const Problem& problem, const Submission& submission,
                           Workshop& workshop) {
  const TextStyle style = style_for(STDERR_FILENO, invocation.locale);
  const StatusLine status;
  JudgeOptions judging{.samples_only = flags.samples || !flags.input.empty(),
                       .run_all = flags.all,
                       .strict = flags.limits.strict,
                       .jobs = invocation.jobs(),
                       .progress = {}};
  if (status.columns() > 0) {
    judging.progress = [&](const std::vector<TestResult>& tests) {
      status.show(progress_text(tests, style, status.columns()));
    };
  }
  if (!flags.watch) {
    judging.interrupted = [&](const std::vector<TestResult>& tests) {
      status.show("");
      print_aside(interruption_text(tests, style));
    };
  }
  status.show(Page(style).add(tr("  Compiling…"), Tone::faint).text());
  return judge(problem, submission, judging, workshop, invocation.stop);
}

/// From the working folder, where they lie beneath it.
std::map<std::string, std::string> paths_of(const Submission& submission,
                                            const SourceFlags& sources, const Problem& problem,
                                            const Config& config) {
  std::map<std::string, std::string> paths;
  for (const fs::path& path :
       paths_handed_in(sources.paths(), problem, submission.language, config)) {
    const fs::path whole = fs::absolute(path).lexically_normal();
    for (const SourceFile& file : submission.files) {
      if (!whole.string().ends_with("/" + file.name)) continue;
      const std::string shown =
          is_beneath(whole, resolve(".")) ? whole.lexically_relative(resolve(".")) : path;
      if (!paths.contains(file.name) || shown.size() < paths[file.name].size())
        paths[file.name] = shown;
    }
  }
  // A compiler knows a file by the name that the problem gives it.
  Strings names;
  for (const auto& [name, path] : paths) names.push_back(name);
  for (const auto& [name, place] : match_files(names, problem).places)
    paths.emplace(place, paths.at(name));
  return paths;
}

struct JudgedSubmission {
  Result result;
  std::map<std::string, std::string> paths;  ///< of its files, by their names
  Strings warming_command{};
};

ExplainOptions explain_options(const JudgeFlags& flags, const Invocation& invocation,
                               const Config& config) {
  ExplainOptions how{.budget = flags.stress ? usual_stress : config.explanation_time,
                     .jobs = invocation.jobs(),
                     .stress = flags.stress};
  how.rules.names_slips = !runs_in_ci(invocation.shared.output);
  if (!flags.time.empty()) {
    how.budget = parse_flag(how.stress ? "--time" : "--explain-time", flags.time, parse_duration);
  }
  return how;
}

void save_inputs(Result& result, const Problem& problem, const JudgeFlags& flags,
                 const Invocation& invocation) {
  const RerunFlags rerun{flags.problem, flags.sources, flags.limits, flags.judging.file_io,
                         invocation.shared.settings};
  if (result.counterexample() != nullptr)
    save_counterexample(*result.explanation->counterexample, problem, rerun);
  for (Warning& warning : result.warnings) {
    if (warning.example) save_counterexample(*warning.example, problem, rerun);
  }
}

/// In text, the verdict is printed before the explanation is begun.
Result examine(const JudgeFlags& flags, const Invocation& invocation, DescribedProblem& described,
               const Submission& submission, ExplainOptions how) {
  const Problem& problem = described.original();
  Workshop& workshop = described.workshop();
  const std::stop_token& stop = invocation.stop;
  const bool is_text = invocation.shared.output.format == "text";
  std::optional<Stress> stress;
  if (flags.stress) stress.emplace(described, flags.brute_force, flags.generator, stop);

  Result result = judge_with_progress(flags, invocation, problem, submission, workshop);
  const bool is_withheld = withhold_unfair_rejection(result, problem, submission);
  if (!flags.input.empty()) result.coverage.reset();  // the user chose what it rests on
  const bool is_whole = !flags.samples && flags.input.empty();
  const StatusLine status;
  how.progress = invocation.work(status, problem.id).progress;
  FullSizeCheck full_size(described, submission, how, !flags.no_explain);
  if (is_whole) full_size.add_tests(result, stop);
  status.show("");
  if (is_text)
    print_text(
        verdict_text(result, style_for(STDOUT_FILENO, invocation.locale), after_tests(flags)));
  if (is_withheld) return result;
  try {
    add_program_warnings(result, problem, submission, WarningSearch::compiler, workshop, stop);
    if (flags.no_explain) return result;
    result.explanation = stress ? stress->search(submission, result, how, stop)
                                : explain(described, submission, result, how, stop);
    if (is_whole && result.counterexample() == nullptr) full_size.add_warnings(result, stop);
    if (!stress)
      add_program_warnings(result, problem, submission, WarningSearch::sanitizers, workshop, stop);
  } catch (const Cancelled&) {
    if (flags.watch) throw;
    return result;  // the verdict stands, and is still reported
  }
  if (is_text) save_inputs(result, problem, flags, invocation);
  return result;
}

/// What is printed in CI goes to a student of a class, and so does a problem that reveals little.
HintLevel hint_level(const JudgeFlags& flags, const Invocation& invocation,
                     const Problem& problem) {
  if (!flags.hints.empty()) return named<HintLevel>(flags.hints).value();
  const bool is_guarded =
      runs_in_ci(invocation.shared.output) || problem.reveal < Reveal::counterexample;
  return flags.no_explain || is_guarded ? HintLevel::none : HintLevel::line;
}

void add_diagnosis(Result& result, const JudgeFlags& flags, const Invocation& invocation,
                   DescribedProblem& described, const Submission& submission) {
  if (invocation.stop.stop_requested()) return;
  const StatusLine status;
  const DiagnoseOptions how{hint_level(flags, invocation, described.original()),
                            described.workshop().config().hints_time, invocation.jobs(),
                            invocation.work(status, described.original().id).progress};
  try {
    result.diagnosis = diagnose(described, submission, result, how, invocation.stop);
  } catch (const Cancelled&) {
    if (flags.watch) throw;
  }
}

JudgedSubmission judge_and_explain(JudgeFlags flags, const Invocation& invocation) {
  OpenProblem found = open_for_judging(flags, invocation);
  Problem& problem = found.problem;
  JudgingContext context(
      invocation, found.config,
      problem.folder.empty() ? std::vector<fs::path>{} : std::vector{problem.folder});
  const Submission submission = invocation.submission(flags.sources, context.config, problem);
  fit_problem_to_source(problem, flags.problem, submission);
  const auto paths = paths_of(submission, flags.sources, problem, context.config);
  const ExplainOptions how = explain_options(flags, invocation, context.config);
  if (flags.stress && problem.conventions.passes > 1) {
    throw InputError(tr("{} has no reference solution to answer new inputs", problem.id));
  }
  if ((flags.stress || !flags.input.empty()) && problem.framework() != nullptr)
    throw InputError(tr("{} is judged by unit tests, and has no input", problem.id));
  if (flags.stress) require_revealed_inputs(problem);
  take_saved_description(problem, flags.trusted_source.value_or(""));
  invocation.settle(problem, context.workshop);
  if (!flags.input.empty()) take_own_input(problem, flags.input, invocation, context.workshop);

  DescribedProblem described(problem, context.workshop);
  Result result = examine(flags, invocation, described, submission, how);
  const bool is_text = invocation.shared.output.format == "text";
  const TextStyle style = style_for(STDOUT_FILENO, invocation.locale);
  if (is_text) print_text(details_text(result, style, !flags.no_explain));
  add_diagnosis(result, flags, invocation, described, submission);
  if (is_text) print_text(diagnosis_text(result, style));
  if (invocation.stop.stop_requested()) return {std::move(result), paths};
  return {std::move(result), paths, warming_command(invocation, context, submission, found.set)};
}

/// Only `stress` explains a program that was accepted.
ExitStatus status_after(const Result& result) {
  if (result.verdict != Verdict::ac || !result.explanation) return exit_status_of(result.verdict);
  if (result.counterexample() != nullptr) return ExitStatus::rejected;
  return result.explanation->inputs_tried > 0 ? ExitStatus::done : ExitStatus::judge_error;
}

ExitStatus judge_and_report(const JudgeFlags& flags, const Invocation& invocation) {
  const JudgedSubmission judged = judge_and_explain(flags, invocation);
  const Result& result = judged.result;
  const bool shows_data = !flags.no_explain;
  const auto render = [&](const std::string& format, const Sink& put) {
    const TextStyle plain{invocation.locale};
    if (format == "json") {
      put(to_json(result, invocation.locale));
    } else if (format == "text") {
      put(verdict_text(result, plain, after_tests(flags)) +
          details_text(result, plain, shows_data) + diagnosis_text(result, plain));
    } else {
      put(ci_report(format, scorecard_of(result, judged.paths, shows_data), invocation));
    }
  };
  if (invocation.shared.output.format != "text") render(invocation.shared.output.format, print);
  const ExitStatus status =
      write_reports(invocation, render) ? status_after(result) : ExitStatus::bad_input;
  if (invocation.stop.stop_requested()) throw Cancelled();
  start_in_background(judged.warming_command, invocation.log);
  return status;
}

ExitStatus run_judge(const JudgeFlags& typed, const Invocation& invocation) {
  const JudgeFlags flags = with_operands_sorted(typed, invocation);
  refuse_to_overwrite_sources(flags, invocation);
  if (flags.watch) {
    JudgeFlags first = flags;
    watch(flags.sources, open_for_judging(first, invocation), invocation,
          std::bind_front(judge_and_report, flags));
  }
  return judge_and_report(flags, invocation);
}

ExitStatus run_stress(const StressFlags& flags, const Invocation& invocation) {
  return run_judge(flags.judge, invocation);
}

}  // namespace

Command judge_command() {
  return {"judge", tr("Judge a submission"), run_judge};
}

Command stress_command() {
  return {"stress", tr("Search for an input on which a program fails"), run_stress};
}

}  // namespace grader
