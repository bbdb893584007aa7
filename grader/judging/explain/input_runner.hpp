#pragma once

#include <set>

#include "judging/explain/batch_runner.hpp"
#include "judging/explain/explain.hpp"
#include "judging/explain/sanitized_build.hpp"
#include "judging/explain/symptom.hpp"
#include "judging/judge/test_runner.hpp"
#include "problems/input/shrinking/shrink.hpp"

namespace grader {

/// An input, and how a program failed on it.
struct FailingInput {
  TestData data;
  Trial trial;
  bool is_simplest = false;  ///< shrinking came to its end
};

/// Whether an output for a new input can be called wrong.
bool can_compare(const Problem& problem, const SearchRules& rules);

/// Tries a program on inputs that are not the problem's tests. Safe to share between threads.
class InputRunner {
 public:
  /// `patience` is the CPU time after which a search gives up on a run.
  InputRunner(TestSet& tests, const Submission& submission, const Program& program,
              Duration patience, SearchRules rules = {});
  InputRunner(const InputRunner&) = delete;
  InputRunner& operator=(const InputRunner&) = delete;

  TestSet& tests() const { return tests_; }
  const RunLimits& limits() const { return real_.limits(); }
  int runs() const { return runs_; }
  const SearchRules& rules() const { return rules_; }

  /// From now on a run also fails if that build, which must be ready, reports a fault.
  void use_sanitizers(SanitizedBuild& build) { sanitizers_ = &build; }

  /// For a search that is after a wrong answer, which a batch shows as well as a real run does.
  void use_batches() { batches_.emplace(tests_, quick_program_); }

  /// Null unless they are in use.
  BatchRunner* batches() { return batches_ && batches_->is_worth_using() ? &*batches_ : nullptr; }

  /// A quick verdict on an input that fits the description, remembered. SKIPPED if the validator
  /// refuses it, the problem's programs fail on it, or it is a test that must stay hidden.
  Symptom glance(const std::string& input, const std::stop_token& stop);

  /// One run, for no longer than its patience.
  Trial run_briefly(const TestData& data, const std::stop_token& stop) {
    return reviewed(real_.glance(data, patience_, stop), data, stop);
  }

  /// Whether it is the input of a test that must stay hidden.
  bool is_hidden(const std::string& input, const std::stop_token& stop);

  /// All that `glance` has returned. Call it once all threads have ended.
  std::set<Symptom> symptoms() const;

  Symptom symptom_of(const TestData& data, const Trial& trial) const;

  /// With the answer of the reference or the brute force, if it can be compared with.
  TestData data_for(const Blob& input, const std::stop_token& stop);

  /// As a test is judged, or within `time` if that is less than the limit. Empty if it passes, or
  /// if the problem's programs fail.
  std::optional<FailingInput> confirm(const std::string& input, Duration time,
                                      const std::stop_token& stop);

  /// One of the problem's programs failed, so an input is skipped.
  void note_obstacle(const Error& error);

  /// The first of those. Call it once all threads have ended.
  const std::optional<Message>& obstacle() const { return obstacle_; }

 private:
  /// A package's checker may want more in an answer file than a solution prints. So a new input
  /// counts only if the reference itself passes on it.
  bool is_fair(const TestData& data, const std::stop_token& stop);

  /// Without what proves nothing under the rules, and with what only the sanitizers see.
  Trial reviewed(Trial trial, const TestData& data, const std::stop_token& stop) const;

  Symptom try_once(const std::string& input, const std::stop_token& stop);

  TestSet& tests_;
  const Submission& submission_;
  Duration patience_;
  SearchRules rules_;
  SanitizedBuild* sanitizers_ = nullptr;
  Language quick_language_;
  Program quick_program_;
  TestRunner quick_;
  TestRunner real_;
  std::optional<BatchRunner> batches_;
  std::atomic<int> runs_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::mutex mutex_;
  std::optional<Message> obstacle_;
  std::map<std::string, Symptom> symptoms_;
  OncePerKey<std::multimap<std::int64_t, const Test*>> sizes_;
  OncePerKey<std::string> essences_;  ///< by the test's position
};

}  // namespace grader
