// What is said of a failure on a large input that is no test.

#include "judging/explain/counterexample.hpp"
#include "judging/explain/full_size_check.hpp"
#include "judging/explain/growth.hpp"

namespace grader {

std::optional<FailingInput> FullSizeCheck::small_failure(const std::stop_token& stop) {
  input::Style style = *std::get<DescribedInput>(suspicion_->test.input).style;
  style.aim.reset();
  for (const std::int64_t scale : {1, 2, 3, 4, 6, 8, 12, 20}) {
    style.scale = scale;
    ++style.seed;
    const Blob input = tests_->described_input(*problem_->description, style, stop);
    const Verdict verdict = runner_->glance(input.text(), stop).verdict;
    if (verdict != suspicion_->failing.trial.result.verdict) continue;
    const TestData data = runner_->data_for(input, stop);
    if (Trial trial = runner_->run_briefly(data, stop); trial.failure)
      return FailingInput{data, std::move(trial)};
  }
  return std::nullopt;
}

/// Only the style that failed is measured. No other could confirm this failure, and a right program
/// would wait for them all.
std::optional<Growth> FullSizeCheck::growth_of_suspicion(const std::stop_token& stop) {
  const bool of_memory = suspicion_->failing.trial.result.verdict == Verdict::mle;
  options_.progress(tr("measuring at rising sizes"));
  Budget budget(options_.budget, &described_.workshop().sandbox(), stop);
  return measure_growth(*tests_, built_->program, suspicion_->test, of_memory, budget, 1);
}

std::optional<Warning> FullSizeCheck::warning_of_excess(const std::stop_token& stop) {
  const FailingInput& failing = suspicion_->failing;
  const bool of_memory = failing.trial.result.verdict == Verdict::mle;
  const RunLimits& limits = runner_->limits();
  const std::optional<Growth> growth = growth_of_suspicion(stop);
  // Without a steady rise, it may as well be a loop that only an invalid input keeps from ending.
  if (!growth && described_.is_unchecked() && !described_.inferred()->doubts.empty())
    return std::nullopt;
  const Message pace = growth ? verbatim(" ") + growth->message : Message{};
  Warning warning{.message = {}, .example = counterexample_of(failing, *problem_)};
  if (of_memory) {
    warning.message = tr("The program may need too much memory: it took over {} on a large input.",
                         to_string(limits.memory));
  } else {
    // The run may have been cut short of the limit, or have been slow by chance.
    const bool is_steep = growth && growth->exponent.value_or(0) >= 2;
    if (!is_steep && !suspicion_->is_confirmed &&
        !runner_->confirm(failing.data.input.text(), Duration::max(), stop))
      return std::nullopt;
    warning.message = tr("The program may be too slow for the limit of {} on a large input.",
                         to_string(limits.cpu));
  }
  warning.message = warning.message + pace;
  return warning;
}

Warning FullSizeCheck::warning_of_fault(const FailingInput& failing, const Result& result,
                                        const std::stop_token& stop) {
  ExplainOptions options = options_;
  options.stress = true;
  options.rules = {.seeks_crashes = true,
                   .inputs = SearchRules::Inputs::start_only,
                   .start = failing.data.input.text()};
  const Explanation explanation =
      explain(*problem_, submission_, result, options, described_.workshop(), stop)
          .value_or(Explanation{});
  const TestResult& run = failing.trial.result;
  const std::optional<Crash>& crash = explanation.crash;
  Warning warning{tr("{} on an input that is not among the tests: {}.", name_of(run.verdict),
                     crash ? crash->message : run.message),
                  crash ? crash->file : "", crash ? crash->line : 0,
                  counterexample_of(failing, *problem_)};
  if (!explanation.counterexample) return warning;
  for (const Message& note : explanation.notes)
    warning.message = warning.message + verbatim(" ") + note;
  return warning;
}

std::optional<Warning> FullSizeCheck::warning_for(const Result& result,
                                                  const std::stop_token& stop) {
  const std::optional<FailingInput> small = small_failure(stop);
  // The program passed the samples. If it fails on small inputs too, a rule that the description
  // is known to lack is the likelier cause.
  if (small && described_.is_unchecked() && !described_.inferred()->doubts.empty())
    return std::nullopt;
  std::optional<Warning> warning =
      is_excess(suspicion_->failing.trial.result.verdict) && !small
          ? warning_of_excess(stop)
          : warning_of_fault(small.value_or(suspicion_->failing), result, stop);
  if (!warning) return std::nullopt;
  warning->example->inferred = described_.is_unchecked();
  warning->message =
      warning->message + verbatim(" ") +
      (described_.inferred()
           ? tr("The input came from an inferred description, and may break a rule of the "
                "problem. `grader describe` shows that description.")
           : tr("The input came from your own description."));
  return warning;
}

}  // namespace grader
