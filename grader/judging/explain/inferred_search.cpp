#include "judging/explain/inferred_search.hpp"

#include "judging/explain/counterexample.hpp"
#include "judging/explain/large_inputs.hpp"
#include "judging/explain/search.hpp"
#include "judging/explain/seen_ranges.hpp"
#include "problems/inference/infer.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/testset/test_file.hpp"

namespace grader {
namespace {

/// Runs `task`, and returns whether it came to its end within a generous time.
bool attempt(Workshop& workshop, const std::stop_token& stop, const Budget::Step& task) {
  return Budget(std::chrono::seconds(20), &workshop.sandbox(), stop).step(1, task);
}

bool fits(const Problem& problem, const std::string& text) {
  return !input::validate(*problem.description, text).violation;
}

/// Empty unless the result names a test, and that can be made.
std::optional<std::string> failed_input(const Problem& problem, const Result& result,
                                        Workshop& workshop, const std::stop_token& stop) {
  std::optional<std::string> text;
  if (!result.failed_test) return text;
  attempt(workshop, stop, [&](const auto& own) {
    text = TestSet(problem, workshop).input_of(problem.tests.at(*result.failed_test), own).text();
  });
  return text;
}

/// The described problem, if a search should take fresh inputs from its description. Inputs that
/// nothing checks are the last resort.
const Problem* source_of_inputs(DescribedProblem& described, const Result& result, bool is_stress,
                                const std::stop_token& stop) {
  const Problem& original = described.original();
  TestSet tests(original, described.workshop());
  if (original.description || (is_stress && !FreshInputs(tests).exist()))
    return described.find(stop);
  if (!original.origin.lacks_official_tests ||
      !(described.has_validator() || is_excess(result.verdict)))
    return nullptr;
  const Problem* problem = described.find(stop);
  if (problem == nullptr ||
      !(described.knows_sizes() || described.inferred()->basis == InferredInput::Basis::validator))
    return nullptr;
  const auto failed = failed_input(*problem, result, described.workshop(), stop);
  return !failed || fits(*problem, tidied_input(*failed)) ? problem : nullptr;
}

/// A checker cannot do without an answer.
Problem for_search(Problem problem, const Result& result, const SearchRules& rules) {
  if (rules.seeks_crashes && result.verdict != Verdict::wa && !can_compare(problem, rules))
    problem.checker.reset();
  return problem;
}

/// `how` says what the inferred description had to do with the counterexample.
void mark_as_inferred(Explanation& explanation, const DescribedProblem& described, Message how) {
  constexpr std::size_t most_rules = 3;
  explanation.counterexample->inferred = true;
  explanation.notes.push_back(std::move(how));
  const Strings rules = described.rules_left_out();
  for (std::size_t i = 0; i < std::min(rules.size(), most_rules); ++i)
    explanation.notes.push_back(
        tr("Check the input yourself, since this rule is left out: {}", rules[i]));
}

std::optional<Explanation> explain_described(DescribedProblem& described, const Problem& problem,
                                             const Submission& submission, const Result& result,
                                             ExplainOptions options, const std::stop_token& stop) {
  Workshop& workshop = described.workshop();
  SearchRules& rules = options.rules;
  rules.seeks_crashes = options.stress || problem.origin.lacks_official_tests;
  rules.is_inferred = described.inferred().has_value();
  rules.knows_sizes = described.knows_sizes();
  bool may_be_large = !rules.is_inferred;
  attempt(workshop, stop, [&](const auto& own) {
    TestSet tests(problem, workshop);
    may_be_large = may_be_large || (rules.knows_sizes && is_affordable_at_full_size(tests, own));
  });
  if (!may_be_large) rules.most_bytes = CounterexampleSearch::small_input;
  std::optional<Explanation> explanation =
      explain(for_search(problem, result, rules), submission, result, options, workshop, stop);
  if (explanation && explanation->counterexample && described.is_unchecked() &&
      explanation->counterexample->input != failed_input(problem, result, workshop, stop)) {
    mark_as_inferred(
        *explanation, described,
        tr("The input came from an inferred description, and may break a rule of the problem. "
           "`grader describe` shows that description."));
  }
  return explanation;
}

/// The failing input, if it is too long to take in and nothing has been able to shrink it.
std::optional<std::string> unwieldy_input(const DescribedProblem& described, const Result& result,
                                          const Explanation& explanation, const SearchRules& rules,
                                          const std::stop_token& stop) {
  const Problem& problem = described.original();
  const std::optional<Counterexample>& found = explanation.counterexample;
  const Verdict verdict = found ? found->verdict : result.verdict;
  if (described.has_validator() || !problem.origin.lacks_official_tests ||
      problem.reveal < Reveal::counterexample || !(found || result.failure) ||
      !(verdict == Verdict::rte || (verdict == Verdict::wa && can_compare(problem, rules))))
    return std::nullopt;
  auto text = found ? found->input : failed_input(problem, result, described.workshop(), stop);
  return text && text->size() > (found ? short_input / 4 : short_input) ? text : std::nullopt;
}

/// Gives `problem` a description that accepts the start, and returns whether that is a guess.
bool describe_start(DescribedProblem& described, Problem& problem, SearchRules& rules,
                    Strings examples, const std::stop_token& stop) {
  if (problem.description || described.has_validator()) {
    const Problem* known = described.find(stop);
    if (known != nullptr && fits(*known, *rules.start)) problem.description = known->description;
    return false;
  }
  TestSet tests(described.original(), described.workshop());
  std::ranges::move(known_inputs(tests, stop), std::back_inserter(examples));
  examples.push_back(tidied_input(*rules.start));
  const std::optional<InferredInput> inferred = infer_from_examples(tests, examples, stop);
  if (!inferred) return false;
  problem.description = inferred->description;
  rules.start = examples.back();
  if (!inferred->has_stated_bounds)
    rules.admits = std::bind_front(&SeenRanges::admit, SeenRanges(*problem.description, examples));
  return true;
}

}  // namespace

std::optional<Explanation> explain_input(DescribedProblem& problem, const Submission& submission,
                                         const Result& result, ExplainOptions options,
                                         Strings examples, const std::stop_token& stop) {
  Result passed = result;  // so that the search follows the input, and not a test
  passed.verdict = Verdict::ac;
  passed.failed_test.reset();
  options.stress = true;
  options.rules.seeks_crashes = true;
  options.rules.inputs = SearchRules::Inputs::shrunk;
  ExplainOptions unchanged = options;
  unchanged.rules.inputs = SearchRules::Inputs::start_only;

  Problem searched = for_search(problem.original(), passed, options.rules);
  bool is_guess = false;
  attempt(problem.workshop(), stop, [&](const auto& own) {
    is_guess = describe_start(problem, searched, options.rules, std::move(examples), own);
  });
  auto explanation = explain(searched, submission, passed, options, problem.workshop(), stop);
  if (explanation && explanation->counterexample) {
    if (is_guess && explanation->counterexample->input != options.rules.start) {
      mark_as_inferred(
          *explanation, problem,
          tr("The input was shrunk along an inferred description, so it may break a rule of the "
             "problem."));
    }
    return explanation;
  }
  searched.description = nullptr;
  explanation = explain(searched, submission, passed, unchanged, problem.workshop(), stop);
  return explanation && explanation->counterexample ? explanation : std::nullopt;
}

std::optional<Explanation> explain(DescribedProblem& problem, const Submission& submission,
                                   const Result& result, ExplainOptions options,
                                   const std::stop_token& stop) {
  const Problem& original = problem.original();
  const bool is_due = result.failed_test || (options.stress && result.verdict == Verdict::ac);
  // A test that the grader made is known only to the described problem.
  const bool is_made = result.failed_test >= original.tests.size();
  if (is_made || (is_due && original.reveal >= Reveal::counterexample)) {
    const Problem* described =
        is_made ? problem.find(stop) : source_of_inputs(problem, result, options.stress, stop);
    if (described != nullptr)
      return explain_described(problem, *described, submission, result, options, stop);
  }
  options.rules.seeks_crashes = options.stress;
  std::optional<Explanation> first = explain(for_search(original, result, options.rules),
                                             submission, result, options, problem.workshop(), stop);
  if (!first) return first;
  options.rules.start = unwieldy_input(problem, result, *first, options.rules, stop);
  if (!options.rules.start) return first;
  options.budget /= 2;
  std::optional<Explanation> second = explain_input(problem, submission, result, options, {}, stop);
  if (!second || !second->counterexample->inferred) return first;
  second->inputs_tried += first->inputs_tried;
  second->time += first->time;
  second->budget += first->budget;
  return second;
}

}  // namespace grader
