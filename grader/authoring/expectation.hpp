#pragma once

#include "judging/judge/scorer.hpp"

namespace grader {

/// Compares a solution's results, on all of a problem's tests, with what it is meant to get.
class Expectation {
 public:
  /// `board` has recorded `tests`. `verdict` is the overall one.
  Expectation(const Problem& problem, Scorer& scorer, const std::vector<TestResult>& tests,
              Verdict verdict)
      : problem_(problem), scorer_(scorer), tests_(tests), verdict_(verdict) {}

  /// Empty if it did as expected. The message is blank where the verdict says it all.
  std::optional<Message> shortfall(const ExampleSubmission& submission);

  /// Whether a test that was not run could still supply what it lacks.
  bool may_gain_by_more(const ExampleSubmission& submission) const;

 private:
  bool has_outcome(const std::string& outcome);
  bool has_required(const Demand& demand) const;
  bool has_message(const Demand& demand) const;
  std::optional<Message> breach_of(const Demand& demand);

  const Problem& problem_;
  Scorer& scorer_;
  const std::vector<TestResult>& tests_;
  Verdict verdict_;
};

}  // namespace grader
