#include "judging/judge/run_repeater.hpp"

#include <csignal>

namespace grader {

Duration overtime_for(Duration limit) {
  return limit / 2 + std::chrono::milliseconds(50);
}

RerunReason doubt_about(const RunResult& result, const RunLimits& limits) {
  const Usage& usage = result.usage;
  if (result.outcome == Outcome::cpu) {
    if (usage.cpu <= limits.cpu + overtime_for(limits.cpu)) return RerunReason::near_limit;
    return result.had_company || usage.queued > usage.wall / 4 ? RerunReason::crowded
                                                               : RerunReason::none;
  }
  return seems_killed(result.outcome, usage) ? RerunReason::killed : RerunReason::none;
}

int RunRepeater::runs_allowed(RerunReason doubt) const {
  if (doubt == RerunReason::none || (doubt == RerunReason::crowded && too_slow_alone_)) return 1;
  return doubt == RerunReason::near_limit ? 3 : 2;
}

TimedRun RunRepeater::run(const std::function<RunResult(Timing)>& attempt,
                          const RunLimits& limits) {
  Timing timing{overtime_for(limits.cpu)};
  TimedRun timed{attempt(timing)};
  timed.runs = timed.result.runs;
  RerunReason doubt = doubt_about(timed.result, limits);
  if (doubt == RerunReason::none) return timed;

  const std::lock_guard lock(repeating_);
  timing.alone = true;
  for (; timed.runs < runs_allowed(doubt); ++timed.runs) {
    RunResult again = attempt(timing);
    const bool was_slow = timed.result.outcome == Outcome::cpu;
    const bool is_slow = again.outcome == Outcome::cpu;
    timed.borderline |= was_slow && !is_slow;
    if (!was_slow || !is_slow || again.usage.cpu < timed.result.usage.cpu) {
      timed.result = std::move(again);
    }
    doubt = doubt_about(timed.result, limits);
  }
  // One that was stopped for something else, just past the limit, was not about to finish.
  const Usage& usage = timed.result.usage;
  timed.borderline |= doubt == RerunReason::near_limit && usage.signal != SIGXFSZ &&
                      usage.intervention != Intervention::output &&
                      usage.intervention != Intervention::memory;
  too_slow_alone_ |= timed.result.outcome == Outcome::cpu && doubt != RerunReason::near_limit;
  return timed;
}

Message borderline_note(int runs) {
  return tr(
      "The time is close to the limit, so the best of {} runs counts, repeated alone. "
      "Another machine may decide otherwise.",
      runs);
}

}  // namespace grader
