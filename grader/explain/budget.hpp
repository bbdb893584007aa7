#pragma once

#include "base/deadline.hpp"
#include "base/units.hpp"

namespace grader {

/// The time for one explanation, from now on. Each step may run until a share of it has passed, and
/// a failure ends only that step.
class Budget {
 public:
  using Step = std::function<void(const std::stop_token&)>;

  Budget(Duration total, std::stop_token stop) : total_(total), stop_(std::move(stop)) {}

  Duration total() const { return total_; }
  Duration spent() const { return std::chrono::duration_cast<Duration>(Clock::now() - start_); }
  double share_spent() const { return 1.0 * spent() / total_; }

  /// Returns whether it came to its end. Throws Cancelled if the caller's token is stopped.
  bool step(double share, const Step& task) const;

  /// A step without which the explanation is less than it could be.
  void needed_step(double share, const Step& task);

  /// Whether time ran out for no such step.
  bool complete() const { return complete_; }

 private:
  Clock::time_point start_ = Clock::now();
  Duration total_;
  std::stop_token stop_;
  bool complete_ = true;
};

}  // namespace grader
