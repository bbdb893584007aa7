#pragma once

#include "judging/explain/described_problem.hpp"
#include "judging/judge/result.hpp"

namespace grader {

struct DiagnoseOptions {
  HintLevel level = HintLevel::line;
  Duration budget{};  ///< for a fix. The line alone gets a part of it
  int jobs = 1;
  std::function<void(const Message&)> progress = [](const Message& /*step*/) {};
};

/// Whether `diagnose` has anything to do for that result.
bool may_diagnose(const Problem& problem, const Result& result);

/// Looks for the wrong line of a program that `judge` rejected, and for a fix. It starts from the
/// result's counterexample, if there is one. A hidden test only ever accepts or refuses a finished
/// fix. It ends within about the budget, and throws only Cancelled.
std::optional<Diagnosis> diagnose(DescribedProblem& problem, const Submission& submission,
                                  const Result& result, const DiagnoseOptions& options,
                                  const std::stop_token& stop);

}  // namespace grader
