#pragma once

#include <atomic>

#include "judging/judge/test_runner.hpp"
#include "judging/variants/batch.hpp"

namespace grader {

/// Runs a program on many inputs in one start of its runtime. That only guides a search: what it
/// finds is run again in the real way. Safe to share between threads, but for `run`.
class BatchRunner {
 public:
  /// `language` is the submission's, as it is to be started.
  BatchRunner(TestSet& tests, const Submission& submission, const Language& language);

  bool is_worth_using() const { return is_worth_using_; }

  /// What the program gave for each, if it ended well. `time` is for all of them.
  std::vector<std::optional<std::string>> run(const Strings& inputs, Duration time,
                                              const std::stop_token& stop);

  /// Empty if the real run must decide, as it does for the first few wrong answers.
  std::optional<Trial> judge(const std::string& output, const TestData& data,
                             const std::stop_token& stop);

  /// A program that did anything else in its real run gets no more batches.
  void compare(const std::string& output, const TestData& data, const Trial& real);

 private:
  bool build(const std::stop_token& stop);

  TestSet& tests_;
  const Submission& submission_;
  const Language& language_;
  std::optional<Program> program_;
  std::atomic<bool> is_worth_using_;
  std::atomic<int> agreements_ = 0;
};

}  // namespace grader
