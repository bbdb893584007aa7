#pragma once

#include <functional>

#include "judging/judge/result.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

struct JudgeOptions {
  bool samples_only = false;
  bool run_all = false;  ///< go on after the first failure
  bool strict = false;
  int jobs = 1;

  /// Told of the tests so far, once compiling is over and as each ends; by one thread at a time.
  std::function<void(const std::vector<TestResult>&)> progress;

  /// Told of the tests so far if judging is cancelled.
  std::function<void(const std::vector<TestResult>&)> interrupted{};
};

/// Compiles the submission and runs it on the problem's tests. A fault of the judge or the problem
/// is a JE result. Throws InputError if the two do not go together, and Cancelled.
Result judge(const Problem& problem, const Submission& submission, const JudgeOptions& options,
             Workshop& workshop, const std::stop_token& stop);

/// For many submissions to one problem, whose own programs are then built once.
Result judge(TestSet& test_set, const Submission& submission, const JudgeOptions& options,
             const std::stop_token& stop);

}  // namespace grader
