#pragma once

// An assignment's rules on late work and on which attempt counts, wherever the attempts came from.

#include <algorithm>

#include "course/grading/assignment.hpp"

namespace grader {

struct Lateness {
  std::optional<Seconds> by;  ///< empty if it was on time, and 0 if it is unknown by how much
  std::int64_t share_lost = 0;
};

inline Lateness lateness_of(Moment submitted, const std::optional<Moment>& deadline,
                            const LateRule& rule) {
  if (!deadline || !rule.is_late(*deadline, submitted)) return {};
  return {submitted - *deadline, rule.share_lost(*deadline, submitted)};
}

/// Whether every attempt is judged, and none can lower the mark.
inline bool takes_best(AttemptRule rule) {
  return rule == AttemptRule::best || rule == AttemptRule::best_subtasks;
}

/// Drops each attempt that a rival beats, unless that would leave none, and passes it to `dropped`.
template <typename Attempt, typename Beats, typename Dropped>
void drop_beaten(std::vector<Attempt>& attempts, Beats beats, Dropped dropped) {
  const std::vector<Attempt> rivals = attempts;
  const auto beaten =
      std::stable_partition(attempts.begin(), attempts.end(), [&](const Attempt& own) {
        return std::none_of(rivals.begin(), rivals.end(),
                            [&](const Attempt& rival) { return beats(rival, own); });
      });
  if (beaten == attempts.begin()) return;
  std::for_each(beaten, attempts.end(), dropped);
  attempts.erase(beaten, attempts.end());
}

/// Leaves those whose results decide the mark. Each has a Lateness as `late`. `dropped` is told of
/// each of the others, and why.
template <typename Attempt, typename Earlier, typename Dropped>
void keep_contenders(std::vector<Attempt>& attempts, AttemptRule rule, Earlier is_earlier,
                     Dropped dropped) {
  const auto drop = [&](const auto& beats, const Message& reason) {
    drop_beaten(attempts, beats, [&](const Attempt& attempt) { dropped(attempt, reason); });
  };
  const auto is_in_time = [&](const Attempt& attempt) {
    return attempt.late.share_lost < LateRule::everything &&
           (rule != AttemptRule::last_on_time || !attempt.late.by);
  };
  // Not for just any program that was there in time: it may have come with the repository.
  if (!std::all_of(attempts.begin(), attempts.end(), is_in_time)) {
    drop(
        [&](const Attempt& rival, const Attempt& own) {
          return !is_in_time(own) && is_earlier(rival, own) &&
                 (is_in_time(rival) || (own.late.share_lost == LateRule::everything &&
                                        rival.late.share_lost < own.late.share_lost));
        },
        tr("an attempt that came too late"));
  }
  if (rule == AttemptRule::first) {
    drop(is_earlier, tr("a later attempt"));
  } else if (!takes_best(rule)) {
    drop([&](const Attempt& rival, const Attempt& own) { return is_earlier(own, rival); },
         tr("an earlier attempt"));
  }
}

}  // namespace grader
