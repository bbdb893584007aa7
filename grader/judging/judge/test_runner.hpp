#pragma once

#include "judging/judge/leaks.hpp"
#include "judging/judge/output_judge.hpp"
#include "judging/judge/quick_start.hpp"
#include "judging/judge/result.hpp"
#include "judging/judge/run_repeater.hpp"

namespace grader {

struct Trial {
  TestResult result;
  std::optional<Failure> failure;
  std::optional<Failure> doubt{};  ///< in its place, if the output differs and may yet be right
};

/// Runs one program on tests. Safe to share between threads.
class TestRunner {
 public:
  /// `limits` are before the language's allowances.
  TestRunner(TestSet& tests, const Program& program, const Limits& limits);

  const RunLimits& limits() const { return limits_; }

  /// A fault of the judge or the problem is a JE, and so is a doubt. Throws EncodingError, which is
  /// the user's to settle.
  Trial examine(const Test& test, const std::stop_token& stop);

  // These throw for such a fault, and let a doubt pass.

  Trial run(const std::string& name, const TestData& data, const std::stop_token& stop);

  /// One run within `time`, never repeated: quicker, and good enough for a search.
  Trial glance(const TestData& data, Duration time, const std::stop_token& stop);

 private:
  RunLimits limits_on(const TestData& data) const;

  /// `timed` makes one pass from a way to attempt it.
  using Attempt = std::function<RunResult(Timing)>;
  Trial all_passes(TestData data, const RunLimits& limits,
                   const std::function<TimedRun(const Attempt&)>& timed,
                   const std::stop_token& stop);
  std::optional<Trial> try_quickly(const TestData& data, const RunLimits& limits,
                                   const std::stop_token& stop);
  Trial conclude(TimedRun timed, const CheckerResult& ruling, const TestData& data,
                 const RunLimits& limits);

  TestSet& tests_;
  const Program& program_;
  Workshop& workshop_;
  OutputJudge output_judge_;
  FastStartRunner quick_start_;
  LeakCheck leaks_;
  RunRepeater repeater_;
  RunLimits limits_;
};

}  // namespace grader
