#pragma once

#include <atomic>

#include "problems/testset/test_set.hpp"

namespace grader {

/// With its runtime set to start sooner, at the price of running slower.
Language quickly_started(Language language);

/// Tries a program in that way. Only a
/// brief, small run with the right answer counts, so nothing is ever rejected because of it. After
/// the first that does not, it tries no more. Safe to share between threads.
class FastStartRunner {
 public:
  FastStartRunner(const Program& program, TestSet& tests);
  FastStartRunner(const FastStartRunner&) = delete;
  FastStartRunner& operator=(const FastStartRunner&) = delete;

  /// Empty if the program must be run in the usual way.
  std::optional<RunResult> attempt(const TestData& data, const RunLimits& limits,
                                   const std::function<bool(const Blob&)>& is_right,
                                   const std::stop_token& stop);

 private:
  Language language_;
  Program program_;
  TestSet& tests_;
  std::atomic<bool> worth_trying_;
};

}  // namespace grader
