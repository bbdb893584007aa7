#include "judging/explain/stress.hpp"

#include "judging/explain/inferred_search.hpp"
#include "judging/explain/search.hpp"
#include "judging/judge/prepare.hpp"

namespace grader {

Stress::Stress(DescribedProblem& problem, const std::string& brute_force,
               const std::string& generator, const std::stop_token& stop)
    : problem_(problem) {
  const Problem& original = problem.original();
  if (!brute_force.empty() && (original.is_interactive() || original.lacks_interactor)) {
    throw InputError(
        tr("{} is interactive, so there is no output to compare; leave out --brute", original.id));
  }
  if (!generator.empty()) generator_.emplace(generator, problem.workshop(), stop);
  if (!brute_force.empty()) brute_force_.emplace(brute_force, original, problem.workshop(), stop);
  if (!generator_) require_inputs(stop);
  // Shrinking can take the answer away from a generator's input too.
  const bool may_promise =
      !original.description && !original.tests.empty() && !problem.has_validator();
  if (brute_force_ && may_promise && problem.find(stop) != nullptr && problem.promises_answer())
    brute_force_->expect_real_answers();
}

void Stress::require_inputs(const std::stop_token& stop) {
  const Problem& original = problem_.original();
  TestSet tests(original, problem_.workshop());
  if (FreshInputs(tests).exist() || problem_.find(stop) != nullptr) return;
  const Message cause =
      original.origin.is_imported
          ? tr("{} has no generator that can make new inputs", original.id)
          : tr("{} has neither an 'input' nor a generator that takes {{seed}}", original.id);
  throw InputError(cause + tr(", and no description could be inferred; write a program that prints "
                              "a random input, and name it with --gen"));
}

Explanation Stress::search_generated(const Submission& submission, const Result& result,
                                     ExplainOptions options, const std::stop_token& stop) {
  Workshop& workshop = problem_.workshop();
  Problem problem = problem_.original();
  const bool compares = can_compare(problem, options.rules);
  if (!compares) problem.checker.reset();
  TestSet tests(problem, workshop);
  const BuiltSubmission built = build_as_judged(problem, submission, result, workshop, stop);
  prepare_for_search(tests, options.jobs, stop);
  InputRunner runner(tests, built.source, built.program, result.time_limit, options.rules);
  SanitizedBuild sanitized(tests, built.source);
  if (!compares && sanitized.wait(stop)) runner.use_sanitizers(sanitized);

  options.progress(tr("looking for a small failing input"));
  const Budget budget(options.budget, nullptr, stop);
  generator_->search(runner, budget, options.jobs);
  options.rules.start = generator_->failing();
  options.budget = workshop.config().explanation_time;
  Explanation explanation;
  if (options.rules.start) {
    explanation = explain_input(problem_, submission, result, options, generator_->examples(), stop)
                      .value_or(explanation);
  }
  explanation.inputs_tried += runner.runs();
  explanation.time = budget.spent();
  explanation.budget = budget.total();
  if (explanation.counterexample) return explanation;
  explanation.notes = generator_->notes();
  if (runner.obstacle() && problem.reveal == Reveal::everything)
    explanation.notes.push_back(*runner.obstacle());
  if (runner.runs() > 0)
    explanation.notes.push_back(tr("No counterexample was found among {} inputs.", runner.runs()));
  return explanation;
}

std::optional<Explanation> Stress::search(const Submission& submission, const Result& result,
                                          ExplainOptions options, const std::stop_token& stop) {
  if (result.verdict != Verdict::ac && !result.failed_test) return std::nullopt;
  if (brute_force_) {
    options.rules.brute_force = &*brute_force_;
    options.rules.most_bytes = CounterexampleSearch::small_input;
  }
  std::optional<Explanation> explanation =
      generator_ ? search_generated(submission, result, options, stop)
                 : explain(problem_, submission, result, options, stop);
  if (!explanation || explanation->counterexample) return explanation;
  std::vector<Message>& notes = explanation->notes;
  if (brute_force_) std::ranges::move(brute_force_->notes(), std::back_inserter(notes));
  if (brute_force_ && notes.empty() && explanation->inputs_tried == 0) {
    notes.push_back(tr("No input was compared in {}. A slow brute force needs a longer --time.",
                       to_string(options.budget)));
  }
  if (can_compare(problem_.original(), options.rules)) return explanation;
  notes.push_back(
      brute_force_ || problem_.original().has_answers()
          ? tr("Several answers may be right, so a difference would prove nothing. The search "
               "looked only for crashes.")
          : tr("The search looked only for crashes. To check the answers too, name a slow but "
               "sure solution with --brute."));
  return explanation;
}

}  // namespace grader
