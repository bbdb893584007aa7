#pragma once

#include "judging/explain/budget.hpp"
#include "judging/explain/explain.hpp"
#include "judging/explain/input_runner.hpp"

namespace grader {

/// A program that runs out of time or memory on an input of this size may be more than slow.
constexpr std::size_t short_input = 200;

inline bool is_excess(std::optional<Verdict> verdict) {
  return verdict == Verdict::tle || verdict == Verdict::mle;
}

/// The ways in which a program that never ends is stopped.
inline bool runs_on(Verdict verdict) {
  return is_excess(verdict) || verdict == Verdict::ole;
}

/// As a report shows it.
Counterexample counterexample_of(const FailingInput& failing, const Problem& problem);

/// What a search starts from.
struct SearchStart {
  const Result& result;
  const Test* failed = nullptr;
  std::optional<TestData> data{};   ///< of that test, if it is revealed
  Symptom symptom{result.verdict};  ///< no more than the verdict, unless that test is revealed
};

/// The simplest input found that shows the lead's symptom, or any rejection if it was accepted.
/// A wrong value or order is preferred to other wrong answers. For TLE and MLE only short inputs
/// are tried.
std::optional<FailingInput> find_counterexample(const SearchStart& lead, InputRunner& input_runner,
                                                Budget& budget, const ExplainOptions& options);

}  // namespace grader
