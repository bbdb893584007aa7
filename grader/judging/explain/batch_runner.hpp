#pragma once

#include <atomic>

#include "judging/judge/test_runner.hpp"

namespace grader {

/// Runs a program on many inputs in one start of its runtime, where that start is slow. A batch
/// decides no verdict, and a counterexample that it finds is run again in the real way.
class BatchRunner {
 public:
  BatchRunner(TestSet& tests, const Program& program);
  BatchRunner(const BatchRunner&) = delete;
  BatchRunner& operator=(const BatchRunner&) = delete;

  bool is_worth_using() const { return is_worth_using_; }
  bool runs(const Program& program) const { return program.recipe.key == recipe_.key; }

  /// Keeps what the program gives for each that is small. No other thread may use this meanwhile.
  void run_ahead(Strings inputs, const std::stop_token& stop);

  /// From what was kept, or else by `real_run`. That also checks the first few wrong answers, and
  /// a program that does anything else in it gets no more batches. Safe to share between threads.
  Trial glance(const TestData& data, const std::function<Trial()>& real_run,
               const std::stop_token& stop);

 private:
  TestSet& tests_;
  Recipe recipe_;
  Language quick_language_;
  std::optional<Program> harness_;
  std::map<std::string, std::optional<std::string>> outputs_;  ///< by input, if the run ended well
  std::atomic<bool> is_worth_using_;
  std::atomic<int> agreements_ = 0;
};

}  // namespace grader
