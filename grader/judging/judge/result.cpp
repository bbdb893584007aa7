#include "judging/judge/result.hpp"

#include <algorithm>

#include "judging/judge/run_repeater.hpp"

namespace grader {
namespace {

std::optional<Message> coverage_note(const Coverage& coverage) {
  if (coverage.samples_only) {
    return tr("Only {} ran, so other inputs may still fail.", counted(coverage.tests, "sample"));
  }
  if (coverage.full_size.value_or(true)) return std::nullopt;
  return tr("No test comes near the stated bounds, so large inputs may still fail.");
}

}  // namespace

bool Result::lacks_cause() const {
  return explanation && !explanation->complete && !explanation->counterexample &&
         !explanation->crash && !explanation->growth;
}

const Counterexample* Result::counterexample() const {
  return explanation && explanation->counterexample ? &*explanation->counterexample : nullptr;
}

std::vector<Message> Result::all_notes() const {
  std::vector<Message> all = notes;
  if (const auto close = std::ranges::find(tests, true, &TestResult::borderline);
      close != tests.end())
    all.push_back(verbatim(close->name + ": ") + borderline_note(close->runs));
  if (const auto note = coverage ? coverage_note(*coverage) : std::nullopt) all.push_back(*note);
  if (explanation) all.insert(all.end(), explanation->notes.begin(), explanation->notes.end());
  return all;
}

std::optional<double> Result::score() const {
  if (verdict == Verdict::je) return std::nullopt;
  if (!subtasks.empty() || has_unit_tests()) return points;
  return verdict == Verdict::ac ? max_score() : 0;
}

double Result::max_score() const {
  return subtasks.empty() && !has_unit_tests() ? 100 : best_points;
}

Duration Result::time() const {
  Duration longest{};
  for (const TestResult& test : tests) longest = std::max(longest, test.time);
  return longest;
}

bool Result::memory_approximate() const {
  return std::any_of(tests.begin(), tests.end(),
                     [](const TestResult& test) { return test.memory_approximate; });
}

Bytes Result::memory() const {
  Bytes largest;
  for (const TestResult& test : tests) largest = std::max(largest, test.memory);
  return largest;
}

}  // namespace grader
