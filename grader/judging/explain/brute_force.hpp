#pragma once

#include "problems/testset/test_set.hpp"

namespace grader {

/// The learner's own slow solution, which answers the inputs of a search. Safe to share between
/// threads.
class BruteForce {
 public:
  /// It crashed, took too long or found no answer, which says nothing about the program under test.
  class Unanswered : public JudgeError {
   public:
    using JudgeError::JudgeError;
  };

  /// Throws InputError if it does not compile, or fails a small test that is not hidden.
  BruteForce(const fs::path& file, const Problem& problem, Workshop& workshop,
             const std::stop_token& stop);

  /// From now on a result such as null, `[]` or -1 means that the input is invalid, unless a test
  /// has such an answer.
  void expect_real_answers() { skips_blanks_ = !has_blank_test_; }

  /// Throws Unanswered.
  Blob answer(const Blob& input, const std::stop_token& stop);

  /// Whether it has run out of time on an input that is hardly longer.
  bool is_too_long(const std::string& input) const { return input.size() >= too_long_; }

  /// On the inputs that it left unanswered. Call it once all threads have ended.
  std::vector<Message> notes() const;

 private:
  void check_on(const Test& test, const std::stop_token& stop);

  std::string name_;
  TestSet tests_;
  Program program_;
  RunLimits limits_;
  std::atomic<std::size_t> too_long_ = SIZE_MAX;
  std::mutex mutex_;
  bool has_blank_test_ = false;
  bool skips_blanks_ = false;
  std::atomic<int> blanks_ = 0;
  int slow_runs_ = 0;
  int crashes_ = 0;
  Message first_crash_;
};

}  // namespace grader
