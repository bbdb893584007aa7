#include "judging/explain/explain.hpp"

#include "judging/explain/counterexample.hpp"
#include "judging/explain/growth.hpp"
#include "judging/explain/mistake_note.hpp"
#include "judging/explain/near_miss.hpp"
#include "judging/explain/remedies.hpp"
#include "judging/explain/sanitized_build.hpp"
#include "judging/explain/stall.hpp"
#include "judging/judge/hints.hpp"
#include "judging/judge/prepare.hpp"
#include "judging/judge/reveal.hpp"
#include "problems/model/submitted.hpp"

namespace grader {
namespace {

using std::chrono::milliseconds;

/// How long a run of the search may take: a few times what the tests took, and little where it is
/// a hang that is sought.
Duration patience_for(const Result& result, const SearchRules& rules) {
  if (result.verdict == Verdict::tle)
    return std::max<Duration>(result.time_limit / 15, milliseconds(100));
  if (result.verdict == Verdict::ac) {
    const bool is_brief = rules.is_inferred || rules.start;
    return is_brief ? std::min<Duration>(result.time_limit, milliseconds(2000)) : result.time_limit;
  }
  Duration longest{};
  for (const TestResult& test : result.tests) {
    if (test.verdict != Verdict::tle) longest = std::max(longest, test.time);
  }
  return 3 * longest + milliseconds(500);
}

bool can_search(const Problem& problem, const Result& result, const SearchRules& rules) {
  return problem.reveal >= Reveal::counterexample &&
         (can_compare(problem, rules) || (rules.seeks_crashes && result.verdict != Verdict::wa));
}

/// Where answers cannot be checked, a search can still find that.
bool seeks_undefined_behaviour(const Problem& problem, const Result& result,
                               const ExplainOptions& options) {
  return result.verdict == Verdict::ac && !can_compare(problem, options.rules);
}

class Explainer {
 public:
  Explainer(TestSet& tests, const BuiltSubmission& built, SanitizedBuild& sanitized_build,
            const Result& result, const ExplainOptions& options, const std::stop_token& stop)
      : tests_(tests),
        problem_(tests.problem()),
        submission_(built.source),
        program_(built.program),
        result_(result),
        options_(options),
        budget_(options.budget,
                options.stress && !options.rules.start ? nullptr : &tests.workshop().sandbox(),
                stop),
        lead_{result, failed_test(problem_, result)},
        input_runner_(tests, submission_, program_, patience_for(result, options.rules),
                      options.rules),
        sanitized_build_(sanitized_build) {
    if (seeks_undefined_behaviour(problem_, result, options))
      input_runner_.use_sanitizers(sanitized_build);
    // Without a description most of a batch would be invalid, and a program may hang on those.
    if (result.verdict == Verdict::wa && problem_.description) input_runner_.use_batches();
  }

  Explanation explain() {
    const bool shown = lead_.failed != nullptr && is_revealed(*lead_.failed, problem_.reveal);
    // New inputs run with that test's arguments and files, which a program could print.
    // Nor would a new input be valid under any but the usual ones, where a problem has such.
    const std::string usual = problem_.usual_rules ? problem_.usual_rules->run_digest() : "";
    const bool is_unusual = lead_.failed != nullptr && (!shown || problem_.usual_rules) &&
                            lead_.failed->rules().run_digest() != usual;
    const bool searches = can_search(problem_, result_, options_.rules) && !is_unusual;
    const bool excess = is_excess(result_.verdict);
    // Compiling with sanitizers takes about as long as the search, so the two go on together.
    if (lead_.failed != nullptr && !excess && (shown || searches)) sanitized_build_.prepare();
    // In a later pass, it is not the test's own input that failed.
    if (shown && problem_.conventions.passes == 1)
      budget_.step(1, [&](const auto& stop) { lead_.data = tests_.load(*lead_.failed, stop); });
    if (lead_.data) lead_.symptom = input_runner_.symptom_of(*lead_.data, failed_trial());

    const std::optional<FailingInput> failing = searches ? search() : std::nullopt;
    if (failing) explanation_.counterexample = counterexample_of(*failing, problem_);
    const bool stalls = failing && explain_stall(*failing);
    if (excess && !stalls && !(is_unusual && problem_.usual_rules) &&
        problem_.reveal >= Reveal::counterexample && options_.rules.knows_sizes)
      explain_growth();
    if (failing) {
      explain_run(*failing, searches && options_.rules.makes_inputs());
      add(local_file_hint(problem_, submission_, *failing->trial.failure));
    } else if (lead_.data && lead_.failed != nullptr && !excess) {
      explain_run({*lead_.data, failed_trial()}, searches);
    } else if (lead_.data && lead_.failed != nullptr) {
      explain_excess({*lead_.data, failed_trial()}, searches);
    }
    if (!failing && !excess && input_runner_.runs() > 0) {
      explanation_.notes.push_back(
          tr("No counterexample was found among {} inputs.", input_runner_.runs()));
    }
    if (!failing && input_runner_.obstacle()) {
      const bool told = problem_.reveal == Reveal::everything;
      explanation_.notes.push_back(
          tr("The problem's own programs failed on some new inputs, which were skipped{}",
             told ? verbatim(": ") + *input_runner_.obstacle() : verbatim(".")));
    }
    explanation_.inputs_tried = input_runner_.runs();
    explanation_.time = budget_.spent();
    explanation_.budget = budget_.total();
    explanation_.complete = budget_.complete();
    return explanation_;
  }

 private:
  Trial failed_trial() const { return {result_.tests[*result_.failed_test], result_.failure}; }

  std::optional<FailingInput> search() {
    if (const std::optional<std::string>& start = options_.rules.start) {
      sanitized_build_.prepare();
      std::optional<FailingInput> failing;
      budget_.needed_step(1, [&](const auto& stop) {
        failing = input_runner_.confirm(*start, input_runner_.limits().cpu, stop);
      });
      if (!failing || options_.rules.inputs == SearchRules::Inputs::start_only) return failing;
      lead_.symptom = input_runner_.symptom_of(failing->data, failing->trial);
      lead_.data = failing->data;
    }
    return find_counterexample(lead_, input_runner_, budget_, options_);
  }

  void add(const std::optional<Message>& note) {
    if (note && std::count(result_.notes.begin(), result_.notes.end(), *note) == 0)
      explanation_.notes.push_back(*note);
  }

  bool explain_stall(const FailingInput& failing) {
    if (!runs_on(failing.trial.result.verdict) ||
        failing.data.input.size() > std::int64_t{short_input}) {
      return false;
    }
    std::optional<Message> cause;
    budget_.needed_step(1, [&](const auto& stop) {
      cause = cause_of_stall(failing, program_, input_runner_, stop);
    });
    add(cause);
    return cause.has_value();
  }

  void explain_growth() {
    options_.progress(tr("measuring at rising sizes"));
    explanation_.growth =
        measure_growth(tests_, program_, *lead_.failed, result_.verdict == Verdict::mle, budget_);
  }

  void explain_run(const FailingInput& failing, bool fresh_inputs) {
    if (tells_of_leak(failing.trial.result.message)) return;  // which says it all
    const Failure& failure = *failing.trial.failure;
    if (!submission_.language->sanitize.empty()) {
      options_.progress(tr("running with sanitizers"));
      const Outcome outcome = chose_exit_code(failing.trial) ? Outcome::finished : failure.outcome;
      // A stray write can leave this build hanging, and the notes need the time that is left.
      const Duration ample = milliseconds(1500) + 100 * failing.trial.result.time;
      const Duration time = failure.outcome == Outcome::cpu ? milliseconds(700)
                                                            : std::min(ample, budget_.total() / 2);
      budget_.needed_step(1, [&](const auto& stop) {
        explanation_.crash = sanitized_build_.examine(failing.data, outcome, time, stop);
      });
    } else if (failure.outcome != Outcome::finished && failure.outcome != Outcome::output) {
      explanation_.crash = exception_in(failure.errors, submission_);
    }
    ClaimTester tester(failing, lead_, input_runner_, budget_, fresh_inputs, options_.jobs);
    if (explanation_.crash)
      explanation_.crash = with_exact_line(*explanation_.crash, tester, submission_);
    const std::optional<Message> nearly = near_miss(tester, submission_, program_);
    const std::optional<Message> ended_badly =
        right_but_failed(tester, program_, explanation_.crash.has_value());
    const std::optional<Message> no_return =
        missing_return_note(tester, submission_, result_.compile_output);
    add(no_return ? no_return : mistake_note(tester, submission_, program_, explanation_.crash));
    add(nearly);
    add(ended_badly);
    add(endless_output_note(failing));
  }

  /// For a test on which time or memory ran out, if no smaller input does that.
  void explain_excess(const FailingInput& failing, bool fresh_inputs) {
    ClaimTester tester(failing, lead_, input_runner_, budget_, fresh_inputs, options_.jobs);
    const std::optional<Message> note = mistake_note(tester, submission_, program_, std::nullopt);
    add(note);
    if (!note && !explanation_.growth) explain_stall(failing);
    add(endless_output_note(failing));
  }

  TestSet& tests_;
  const Problem& problem_;
  const Submission& submission_;
  const Program& program_;
  const Result& result_;
  const ExplainOptions& options_;
  Budget budget_;
  SearchStart lead_;
  InputRunner input_runner_;
  SanitizedBuild& sanitized_build_;
  Explanation explanation_;
};

}  // namespace

BuiltSubmission build_as_judged(const Problem& problem, const Submission& submission,
                                const Result& result, Workshop& workshop,
                                const std::stop_token& stop) {
  Submission source = submission;
  source.language = &workshop.config().language(result.language);
  source = with_included(std::move(source), problem);
  Build build = workshop.build(source, problem.signature(), stop);
  if (!build.program) throw JudgeError(verbatim(build.output));
  return {std::move(source), std::move(*build.program)};
}

std::optional<Explanation> explain(const Problem& problem, const Submission& submission,
                                   const Result& result, const ExplainOptions& options,
                                   Workshop& workshop, const std::stop_token& stop) {
  const bool due = result.failed_test || (options.stress && result.verdict == Verdict::ac);
  if (!due || result.verdict == Verdict::je || problem.framework() != nullptr ||
      problem.reveal == Reveal::verdict)
    return std::nullopt;
  // A program that reads a file of its own hangs on anything, and a note has said why.
  if (is_excess(result.verdict) && result.failure &&
      local_file_hint(problem, submission, *result.failure))
    return std::nullopt;
  try {
    const BuiltSubmission built = build_as_judged(problem, submission, result, workshop, stop);
    TestSet tests(problem, workshop);
    if (const Test* failed = failed_test(problem, result)) tests.follow(*failed);
    // A package's programs can take longer to compile than the whole budget.
    if (can_search(problem, result, options.rules)) prepare_for_search(tests, options.jobs, stop);
    SanitizedBuild sanitized_build(tests, built.source);
    if (seeks_undefined_behaviour(problem, result, options)) sanitized_build.wait(stop);
    return Explainer(tests, built, sanitized_build, result, options, stop).explain();
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    workshop.log().trace(error.what());
    return std::nullopt;
  }
}

}  // namespace grader
