#pragma once

#include "sandbox/sandbox.hpp"
#include "support/base/deadline.hpp"

namespace grader {

/// The time for one explanation, from now on. Each step may run until a share of it has passed, and
/// a failure ends only that step.
///
/// On a busy machine it is spent only as fast as work gets done, by the grader and by its runs, so
/// the explanation takes longer and is not cut short.
class Budget {
 public:
  using Step = std::function<void(const std::stop_token&)>;

  /// Without a sandbox to ask, it goes by the clock alone.
  Budget(Duration total, const Sandbox* sandbox, std::stop_token stop)
      : total_(total), sandbox_(sandbox), stop_(std::move(stop)) {}

  Duration total() const { return total_; }
  Duration spent() const;
  double share_spent() const { return 1.0 * spent() / total_; }

  /// Returns whether it came to its end. Throws Cancelled if the caller's token is stopped.
  bool step(double share, const Step& task) const;

  /// A step without which the explanation is less than it could be.
  void needed_step(double share, const Step& task);

  /// Whether time ran out for no such step.
  bool complete() const { return complete_; }

 private:
  Duration worked() const;

  Clock::time_point start_ = Clock::now();
  Duration total_;
  const Sandbox* sandbox_;
  Duration worked_before_ = worked();
  std::stop_token stop_;
  bool complete_ = true;
};

}  // namespace grader
