#include "authoring/time_advice.hpp"

#include <algorithm>

namespace grader {
namespace {

constexpr double accepted_margin = 2;
constexpr double too_slow_margin = 1 / 1.5;

/// The problem's limit that gives this solution `margin` times its time.
Duration limit_giving(const Timed& timed, double margin) {
  return std::chrono::duration_cast<Duration>((timed.time * margin - timed.allowance.extra) /
                                              timed.allowance.factor);
}

const Timed& extreme(const std::vector<Timed>& all, double margin, bool greatest) {
  const auto [low, high] =
      std::minmax_element(all.begin(), all.end(), [&](const Timed& a, const Timed& b) {
        return limit_giving(a, margin) < limit_giving(b, margin);
      });
  return greatest ? *high : *low;
}

}  // namespace

Duration least_limit(const std::vector<Timed>& accepted) {
  return std::max(limit_giving(extreme(accepted, accepted_margin, true), accepted_margin),
                  Duration(1));
}

TimeAdvice advise_on_time(Duration current, const std::vector<Timed>& accepted,
                          const std::vector<Timed>& too_slow) {
  const Timed& slowest = extreme(accepted, accepted_margin, true);
  TimeAdvice advice{current, slowest.name, slowest.time, least_limit(accepted), "", {}, false, {}};
  Duration most = Duration::max();
  if (!too_slow.empty()) {
    const Timed& fastest = extreme(too_slow, too_slow_margin, false);
    advice.fastest_too_slow = fastest.name;
    advice.fastest_too_slow_time = fastest.time;
    advice.cut_short = fastest.cut_short;
    most = limit_giving(fastest, too_slow_margin);
  }
  for (const int milliseconds : {1000, 500, 100}) {
    const Duration step = std::chrono::milliseconds(milliseconds);
    const Duration round = (advice.least + step - Duration(1)) / step * step;
    if (!advice.proposed && round <= most) advice.proposed = round;
  }
  return advice;
}

Check check_time_limit(const TimeAdvice& advice) {
  Check check{"time_limit", Check::Status::passed, {}};
  check.details.push_back(tr("slowest accepted: {}, {}", advice.slowest_accepted,
                             to_string(advice.slowest_accepted_time)));
  if (!advice.fastest_too_slow.empty()) {
    check.details.push_back(tr("fastest too slow: {}, {}{}", advice.fastest_too_slow,
                               to_string(advice.fastest_too_slow_time),
                               advice.cut_short ? tr(" or more") : Message{}));
  }
  const std::string current = to_string(advice.current);
  check.summary =
      advice.proposed
          ? tr("proposed time limit: {} (now {})", to_string(*advice.proposed), current)
          : tr("no time limit parts these safely (now {}); make the tests larger", current);
  if (!advice.proposed || advice.current < advice.least) check.status = Check::Status::warning;
  return check;
}

}  // namespace grader
