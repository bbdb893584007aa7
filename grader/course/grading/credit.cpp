#include "course/grading/credit.hpp"

#include <cmath>

#include "judging/judge/scorer.hpp"

namespace grader {
namespace {

std::vector<double> scores_of_parts(const Result& result) {
  std::vector<double> scores;
  if (result.has_unit_tests()) {
    for (const TestResult& test : result.tests) scores.push_back(test.points.value_or(0));
    return scores;
  }
  double sum = 0;
  double most = 0;
  for (const SubtaskResult& subtask : result.subtasks) {
    sum += scores.emplace_back(subtask.score);
    most += subtask.points;
  }
  constexpr double slack = 1e-3;
  const bool adds_up =
      std::abs(sum - result.points) < slack && std::abs(most - result.best_points) < slack;
  return adds_up ? scores : std::vector<double>{};
}

Credit::Lenient with_spacing_forgiven(Result result, const Problem& problem) {
  std::vector<const Test*> tests;
  tests.reserve(problem.tests.size());
  for (const Test& test : problem.tests) tests.push_back(&test);
  Scorer scorer(problem, tests);
  std::uint32_t passed = 0;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    TestResult& test = result.tests[i];
    if (test.is_only_spacing) test = {test.name, Verdict::ac, {}, {}, {}};
    passed += test.verdict == Verdict::ac ? 1 : 0;
    scorer.record(i, test);
  }
  scorer.fill(result);
  // A test that has not run has not passed.
  if (scorer.passes() && !scorer.decisive_test()) result.verdict = Verdict::ac;
  return {result.verdict, result.score().value_or(0), passed, scores_of_parts(result)};
}

}  // namespace

Credit credit_of(const Result& result, const Problem& problem) {
  Credit credit{scores_of_parts(result)};
  if (result.tests.size() == problem.tests.size() &&
      std::ranges::any_of(result.tests, &TestResult::is_only_spacing))
    credit.lenient = with_spacing_forgiven(result, problem);
  return credit;
}

}  // namespace grader
