#pragma once

#include "authoring/verification.hpp"
#include "support/config/config.hpp"

namespace grader {

/// The longest that one solution took on any test.
struct Timed {
  std::string name;
  Duration time{};
  Allowance<Duration> allowance;  ///< of its language
  bool cut_short = false;
};

/// The limit at which each of these has twice the time that it needs.
Duration least_limit(const std::vector<Timed>& accepted);

/// Proposes the shortest round limit from `least_limit` on, if each too slow solution still needs
/// half as long again. `accepted` must not be empty.
TimeAdvice advise_on_time(Duration current, const std::vector<Timed>& accepted,
                          const std::vector<Timed>& too_slow);

Check check_time_limit(const TimeAdvice& advice);

}  // namespace grader
