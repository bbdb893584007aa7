#pragma once

#include "judging/judge/result.hpp"
#include "languages/workshop.hpp"
#include "problems/model/problem.hpp"

namespace grader {

struct ExplainOptions {
  Duration budget{};
  int jobs = 1;
  bool stress = false;  ///< search for any failure, even of a program that was accepted
  std::function<void(const Message&)> progress = [](const Message& /*step*/) {};
};

/// Says why `judge` gave this result, as far as the problem reveals it, and ends within about the
/// budget. Empty if there is nothing to explain. What fails on the way leaves a shorter
/// explanation: it throws only Cancelled.
std::optional<Explanation> explain(const Problem& problem, const Submission& submission,
                                   const Result& result, const ExplainOptions& options,
                                   Workshop& workshop, const std::stop_token& stop);

}  // namespace grader
