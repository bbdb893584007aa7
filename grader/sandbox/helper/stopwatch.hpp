#pragma once

#include <algorithm>

#include "support/base/units.hpp"

namespace grader::helper {

/// Tells how much of a run's elapsed time is its own: what it spent computing, and what it spent
/// with nothing ready to run. The rest went on waiting for a processor. No thread's own account of
/// its waits is needed, so none is lost when a thread ends.
class Stopwatch {
 public:
  /// `ready` is whether anything that the run depends on wanted a processor at that moment.
  void sample(Duration elapsed, bool ready) {
    // Of a long gap, as when the whole machine was paused, nothing is known.
    constexpr Duration longest_gap = std::chrono::milliseconds(250);
    if (!ready && !was_ready_) asleep_ += std::min(elapsed - sampled_, longest_gap);
    was_ready_ = ready;
    sampled_ = elapsed;
  }

  Duration queued(Duration elapsed, Duration cpu) const {
    return std::max(elapsed - asleep_ - cpu, Duration{});
  }

 private:
  Duration sampled_{};
  Duration asleep_{};
  bool was_ready_ = true;
};

}  // namespace grader::helper
