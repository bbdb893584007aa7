#pragma once

#include "judging/explain/described_problem.hpp"
#include "judging/explain/input_runner.hpp"
#include "judging/explain/large_inputs.hpp"
#include "judging/explain/vouching.hpp"

namespace grader {

/// Runs an accepted program on a few of the largest inputs, where its problem has no official tests
/// and none that is so large. Whatever else fails on the way ends the check: it throws only
/// Cancelled.
class FullSizeCheck {
 public:
  /// Unless it `warns`, it runs only what can be a test.
  FullSizeCheck(DescribedProblem& problem, const Submission& submission,
                const ExplainOptions& options, bool warns)
      : described_(problem), submission_(submission), options_(options), warns_(warns) {}

  /// An input that the validator accepts and the reference answers becomes a test, of the result
  /// and of the described problem. So this may change the verdict. Time and memory count only where
  /// the reference answers with ease.
  void add_tests(Result& result, const std::stop_token& stop);

  /// A failure on any other input is only a warning. Call it after `add_tests`.
  void add_warnings(Result& result, const std::stop_token& stop);

 private:
  /// A failure that is no test's.
  struct Suspicion {
    Test test;
    FailingInput failing;
    bool is_confirmed = false;  ///< it was run as a test is
  };

  bool can_make_tests() const;
  void run(Result& result, const std::stop_token& stop);
  bool begin(Result& result, const std::stop_token& stop);
  void run_all(Result& result, const std::stop_token& stop);
  void run_one(const LargeInput& large, Result& result, const std::stop_token& stop);
  std::optional<Message> doubt_of_python(Verdict verdict, const TestData& data, Result result,
                                         const std::stop_token& stop);
  void run_as_test(const LargeInput& large, const ReferenceAnswer& answer, Result& result,
                   const std::stop_token& stop);
  void add_test(const LargeInput& large, Trial trial, Result& result, const std::stop_token& stop);

  /// The same kind of input at small sizes.
  std::optional<FailingInput> small_failure(const std::stop_token& stop);
  std::optional<Growth> growth_of_suspicion(const std::stop_token& stop);
  std::optional<Warning> warning_of_excess(const std::stop_token& stop);
  Warning warning_of_fault(const FailingInput& failing, const Result& result,
                           const std::stop_token& stop);
  std::optional<Warning> warning_for(const Result& result, const std::stop_token& stop);

  DescribedProblem& described_;
  const Submission& submission_;
  const ExplainOptions& options_;
  bool warns_;
  bool has_run_ = false;
  int survived_ = 0;  ///< inputs that are no tests, and on which nothing went wrong
  int too_hard_ = 0;  ///< inputs that the reference does not answer with ease
  std::optional<Problem> problem_;
  std::optional<TestSet> tests_;
  std::optional<BuiltSubmission> built_;
  std::optional<InputRunner> runner_;
  std::optional<Suspicion> suspicion_;
};

}  // namespace grader
