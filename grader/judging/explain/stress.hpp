#pragma once

#include "judging/explain/brute_force.hpp"
#include "judging/explain/described_problem.hpp"
#include "judging/explain/own_generator.hpp"

namespace grader {

/// The search of `stress`, with whatever the problem and the learner have for making inputs and
/// for answering them.
class Stress {
 public:
  /// Either file's name may be empty. Throws InputError if one of them is at fault, or if nothing
  /// can make inputs.
  Stress(DescribedProblem& problem, const std::string& brute_force, const std::string& generator,
         const std::stop_token& stop);

  /// As `explain`.
  std::optional<Explanation> search(const Submission& submission, const Result& result,
                                    ExplainOptions options, const std::stop_token& stop);

 private:
  void require_inputs(const std::stop_token& stop);
  Explanation search_generated(const Submission& submission, const Result& result,
                               ExplainOptions options, const std::stop_token& stop);

  DescribedProblem& problem_;
  std::optional<BruteForce> brute_force_;
  std::optional<OwnGenerator> generator_;
};

}  // namespace grader
