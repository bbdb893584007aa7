#pragma once

#include <mutex>

#include "sandbox/sandbox.hpp"

namespace grader {

/// Why a run that failed may not have been the program's fault.
enum class RerunReason {
  none,
  near_limit,  ///< it passed its time limit by no more than timing varies
  crowded,     ///< it was ended for time while other work competed for the machine
  killed,      ///< something other than the sandbox killed it
};

/// How far past its CPU limit a run may go, to show whether it was near.
Duration overtime_for(Duration limit);

RerunReason doubt_about(const RunResult& result, const RunLimits& limits);

struct TimedRun {
  RunResult result;
  int runs = 1;
  bool borderline = false;  ///< its time was near the limit, or on both sides of it
};

/// Runs one program on its tests, and repeats a doubtful run alone. Safe to share between threads.
class RunRepeater {
 public:
  TimedRun run(const std::function<RunResult(Timing)>& attempt, const RunLimits& limits);

 private:
  int runs_allowed(RerunReason doubt) const;

  std::mutex repeating_;
  bool too_slow_alone_ = false;  ///< on some test, so a crowd is no excuse on the others
};

/// Tells the author that a time was borderline.
Message borderline_note(int runs);

}  // namespace grader
