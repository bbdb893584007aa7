#pragma once

#include <thread>

#include "judging/explain/sanitizer_report.hpp"
#include "judging/explain/trace.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

/// A C or C++ submission, built again with sanitizers to find its undefined behaviour.
class SanitizedBuild {
 public:
  SanitizedBuild(TestSet& tests, const Submission& submission)
      : tests_(tests), submission_(submission) {}

  /// Starts that build in the background, if the language has sanitizers and it has not begun.
  void prepare();

  /// Waits for that build, and returns whether there is one.
  bool wait(const std::stop_token& stop);

  /// The fault on this input that best accounts for how the real program ended. Empty too where
  /// sanitizers do not work. Once `wait` has returned, threads may share it.
  std::optional<Crash> examine(const TestData& data, Outcome outcome, Duration time,
                               const std::stop_token& stop);

 private:
  void build(const std::stop_token& stop);
  bool build_as(const Language& language, bool spread, const std::stop_token& stop);
  RunLimits limits_after(Outcome outcome, Duration time) const;
  RunResult run(const TestData& data, const RunLimits& limits, const std::stop_token& stop) const;
  std::optional<Crash> crash_in(const RunResult& result, Outcome outcome) const;
  std::optional<Crash> crash_for(const Report& report) const;

  TestSet& tests_;
  const Submission& submission_;
  std::vector<Language> languages_;
  std::vector<SplitSource> spreads_;  ///< of each file
  std::optional<Program> program_;
  bool begun_ = false;
  std::jthread builder_;
};

}  // namespace grader
