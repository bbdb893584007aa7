// `judge`, and `stress`, which is `judge` with a search that is longer and always takes place.

#include "cli/background.hpp"
#include "cli/checkout.hpp"
#include "cli/ci_output.hpp"
#include "cli/counterexample_file.hpp"
#include "cli/function_source.hpp"
#include "cli/watch.hpp"
#include "judging/explain/explain.hpp"
#include "judging/judge/judge.hpp"
#include "problems/import/finding.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/testset/fresh_inputs.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

struct JudgeFlags {
  std::string problem;
  SourceFlags sources;
  LimitFlags limits;
  JudgingFlags judging;
  std::string input;
  std::string time;  ///< for the explanation, or for the search of `stress`
  bool samples = false;
  bool all = false;
  bool watch = false;
  bool no_explain = false;
  bool stress = false;

  void declare(Parser& parser) {
    parser.flag("--samples", samples, tr("Only the samples"));
    parser.option("--input", "FILE", input, tr("Only this input of your own"));
    parser.flag("--all", all, tr("Go on after the first failure"));
    parser.flag("--watch", watch, tr("Judge again on every save"));
    parser.flag("--no-explain", no_explain, tr("Do not explain a rejection"));
    parser.option("--explain-time", "TIME", time, tr("The most to spend on that; by default 10s"));
    declare_submission(parser, "[PROBLEM] FILE…");
  }

  void declare_submission(Parser& parser, const char* usage) {
    declare_problem(parser, problem);
    judging.declare(parser);
    sources.declare(parser);
    limits.declare(parser);
    declare_sandbox(parser);
    parser.require(
        usage, [this] { return !sources.files.empty() || is_file(problem) || is_folder(problem); });
  }
};

struct StressFlags : JudgeFlags {
  void declare(Parser& parser) {
    stress = true;
    parser.option("--time", "TIME", time, tr("How long to search; by default 30s"));
    declare_submission(parser, "[PROBLEM] FILE… [--time TIME]");
  }
};

constexpr std::chrono::seconds usual_stress(30);

void refuse_to_overwrite_sources(const JudgeFlags& flags, const Invocation& invocation) {
  for (const std::string& report : invocation.shared.output.reports) {
    for (const std::string& file : flags.sources.files) {
      if (resolve(report_path(report)) != resolve(file)) continue;
      throw InputError(tr("--report would overwrite the source file {}", file));
    }
  }
}

void require_answers(const Problem& problem) {
  if (!problem.has_answers()) {
    throw InputError(tr("{} has no reference solution to answer new inputs", problem.id));
  }
  if (problem.reveal >= Reveal::counterexample) return;
  throw InputError(
      tr("{} does not reveal the answers to new inputs; --reveal overrules that", problem.id));
}

void require_fresh_inputs(const Problem& problem, Workshop& workshop) {
  require_answers(problem);
  TestSet tests(problem, workshop);
  if (FreshInputs(tests).exist()) return;
  if (problem.origin.is_imported) {
    throw InputError(tr("{} has no generator that can make new inputs", problem.id));
  }
  throw InputError(tr("{} has neither an 'input' nor a generator that takes {{seed}}", problem.id));
}

std::string without_trailing_blanks(const std::string& text) {
  std::string tidy;
  for (const std::string_view line : split_lines(trim_end(text)))
    tidy.append(trim_end(line)).append("\n");
  return tidy;
}

/// Makes the user's file the only sample. The other tests stay, since they may have to stay hidden.
void take_own_input(Problem& problem, const std::string& file, const Invocation& invocation,
                    Workshop& workshop) {
  require_answers(problem);
  // A package's samples may have a subtask, and rules, of their own.
  Test own{.name = file,
           .sample = true,
           .input = StoredInput{file},
           .answer = std::nullopt,
           .subtask = problem.tests.front().subtask,
           .own_rules = problem.tests.back().own_rules};
  TestSet tests(problem, workshop);
  Blob input = tests.fresh_input(own, invocation.stop);
  if (problem.description && input::validate(*problem.description, input.text()).violation) {
    own.input = LiteralInput{without_trailing_blanks(input.text())};
    input = tests.fresh_input(own, invocation.stop);
  }
  if (const auto fault = tests.fault_in(input, invocation.stop))
    throw InputError(verbatim(file + ": ") + *fault);
  std::erase_if(problem.tests, [](const Test& test) { return test.sample; });
  problem.tests.insert(problem.tests.begin(), own);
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
                                            const SourceFlags& sources, const Config& config) {
  std::map<std::string, std::string> paths;
  for (const fs::path& path : source_files(sources.paths(), submission.language, config)) {
    const fs::path whole = fs::absolute(path).lexically_normal();
    for (const SourceFile& file : submission.files) {
      if (!whole.string().ends_with("/" + file.name)) continue;
      const std::string shown =
          is_beneath(whole, resolve(".")) ? whole.lexically_relative(resolve(".")) : path;
      if (!paths.contains(file.name) || shown.size() < paths[file.name].size())
        paths[file.name] = shown;
    }
  }
  return paths;
}

/// If every operand is a source, or the only one is a folder, none is the problem.
JudgeFlags with_operands_sorted(JudgeFlags flags, const Invocation& invocation) {
  Strings& files = flags.sources.files;
  const bool starts_with_source =
      is_file(flags.problem) && is_source_file(flags.problem, invocation.config(std::nullopt));
  if (files.empty() || (starts_with_source && std::ranges::all_of(files, is_file)))
    files.insert(files.begin(), std::exchange(flags.problem, {}));
  return flags;
}

/// Fills in `flags.problem`, if the user left it to be found. What is printed in CI goes to a
/// student, so unless told otherwise it keeps the tests hidden.
OpenProblem open_for_judging(JudgeFlags& flags, const Invocation& invocation) {
  const bool is_ci = runs_in_ci(invocation.shared.output);
  const Strings& files = flags.sources.files;
  const Catalog catalog =
      is_ci ? catalog_apart_from(files, flags.problem, invocation) : invocation.catalog();
  // In CI, nothing that came with the submission may stand in for the problem that was named.
  LocatedProblem located =
      flags.problem.empty()
          ? locate_problem(files.front(), catalog)
          : locate_named_problem(flags.problem,
                                 is_ci ? std::nullopt : std::optional<fs::path>(files.front()),
                                 catalog);
  Problem& problem = located.found.problem;
  flags.problem = located.name;
  if (!located.clue.empty() && !invocation.wants_json()) {
    print_aside(printable_line(
                    tr("Problem: {}, from {}", problem.title, located.clue).in(invocation.locale)) +
                "\n");
  }
  flags.limits.apply_to(problem);
  flags.judging.apply_to(problem);
  if (is_ci && flags.judging.reveal.empty())
    problem.reveal = std::min(problem.reveal, Reveal::counterexample);
  return invocation.open(std::move(located.found));
}

struct JudgedSubmission {
  Result result;
  std::map<std::string, std::string> paths;  ///< of its files, by their names
  Strings warming_command{};
};

/// In text, the verdict is printed before the explanation is begun.
JudgedSubmission judge_and_explain(JudgeFlags flags, const Invocation& invocation) {
  OpenProblem found = open_for_judging(flags, invocation);
  Problem& problem = found.problem;
  JudgingContext context(invocation, found.config, {problem.folder});
  const Submission submission = invocation.submission(flags.sources, context.config, problem);
  fit_problem_to_source(problem, flags.problem, submission);
  const auto paths = paths_of(submission, flags.sources, context.config);
  ExplainOptions how{
      .budget = context.config.explanation_time, .jobs = invocation.jobs(), .stress = flags.stress};
  if (how.stress) {
    how.budget = usual_stress;
    require_fresh_inputs(problem, context.workshop);
  }
  if (!flags.time.empty()) {
    how.budget = parse_flag(how.stress ? "--time" : "--explain-time", flags.time, parse_duration);
  }
  invocation.settle(problem, context.workshop);
  if (!flags.input.empty()) take_own_input(problem, flags.input, invocation, context.workshop);

  Result result = judge_with_progress(flags, invocation, problem, submission, context.workshop);
  if (!flags.input.empty()) result.coverage.reset();  // the user chose what it rests on
  if (invocation.shared.output.format == "text")
    print_text(verdict_text(result, style_for(STDOUT_FILENO, invocation.locale)));
  if (!flags.no_explain) {
    try {
      const StatusLine status;
      how.progress = invocation.work(status, problem.id).progress;
      result.explanation =
          explain(problem, submission, result, how, context.workshop, invocation.stop);
    } catch (const Cancelled&) {
      if (flags.watch) throw;
      return {std::move(result), paths};  // the verdict stands, and is still reported
    }
  }
  if (result.counterexample() != nullptr && invocation.shared.output.format == "text") {
    save_counterexample(*result.explanation->counterexample, problem,
                        {flags.problem, flags.sources, flags.limits, flags.judging.file_io,
                         invocation.shared.settings});
  }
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
      put(verdict_text(result, plain) + details_text(result, plain, shows_data));
    } else {
      put(ci_report(format, scorecard_of(result, judged.paths, shows_data), invocation));
    }
  };
  if (invocation.shared.output.format == "text") {
    print_text(details_text(result, style_for(STDOUT_FILENO, invocation.locale), shows_data));
  } else {
    render(invocation.shared.output.format, print);
  }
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
    watch(flags.sources, open_for_judging(first, invocation).config, invocation,
          std::bind_front(judge_and_report, flags));
  }
  return judge_and_report(flags, invocation);
}

ExitStatus run_stress(const StressFlags& flags, const Invocation& invocation) {
  return run_judge(flags, invocation);
}

}  // namespace

Command judge_command() {
  return {"judge", tr("Judge a submission"), run_judge};
}

Command stress_command() {
  return {"stress", tr("Search for an input on which a program fails"), run_stress};
}

}  // namespace grader
