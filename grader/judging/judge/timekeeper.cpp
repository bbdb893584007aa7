#include "judging/judge/timekeeper.hpp"

#include <csignal>

namespace grader {

Duration overtime_for(Duration limit) {
  return limit / 2 + std::chrono::milliseconds(50);
}

Doubt doubt_about(const RunResult& result, const RunLimits& limits) {
  const Usage& usage = result.usage;
  if (result.outcome == Outcome::cpu) {
    if (usage.cpu <= limits.cpu + overtime_for(limits.cpu)) return Doubt::near_limit;
    return result.had_company || usage.queued > usage.wall / 4 ? Doubt::crowded : Doubt::none;
  }
  return seems_killed(result.outcome, usage) ? Doubt::killed : Doubt::none;
}

int Timekeeper::runs_allowed(Doubt doubt) const {
  if (doubt == Doubt::none || (doubt == Doubt::crowded && too_slow_alone_)) return 1;
  return doubt == Doubt::near_limit ? 3 : 2;
}

TimedRun Timekeeper::run(const std::function<RunResult(Timing)>& attempt, const RunLimits& limits) {
  Timing timing{overtime_for(limits.cpu)};
  TimedRun timed{attempt(timing)};
  timed.runs = timed.result.runs;
  Doubt doubt = doubt_about(timed.result, limits);
  if (doubt == Doubt::none) return timed;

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
  timed.borderline |= doubt == Doubt::near_limit && usage.signal != SIGXFSZ &&
                      usage.intervention != Intervention::output &&
                      usage.intervention != Intervention::memory;
  too_slow_alone_ |= timed.result.outcome == Outcome::cpu && doubt != Doubt::near_limit;
  return timed;
}

Message borderline_note(int runs) {
  return tr(
      "The time is close to the limit, so the best of {} runs counts, repeated alone. "
      "Another machine may decide otherwise.",
      runs);
}

}  // namespace grader
