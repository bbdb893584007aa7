#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

namespace grader {

using Clock = std::chrono::steady_clock;

/// Wakes early if `stop` is requested.
void sleep_until(Clock::time_point time, const std::stop_token& stop);

/// Runs `task` with a token that stops it at `deadline`, and returns whether it ended by itself.
/// Only the caller's own stop is passed on as Cancelled.
bool until(Clock::time_point deadline, const std::stop_token& stop,
           const std::function<void(const std::stop_token&)>& task);

/// Likewise, until `time_left` says that there is none. It is asked again whenever that much has
/// passed.
bool within(const std::function<Clock::duration()>& time_left, const std::stop_token& stop,
            const std::function<void(const std::stop_token&)>& task);

}  // namespace grader
