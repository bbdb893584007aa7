#pragma once

#include "judging/explain/power_law.hpp"
#include "judging/judge/explanation.hpp"
#include "problems/input/shrinking/size.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

/// Measures one program's time or memory on inputs of one style and many sizes. Amounts are in
/// seconds or bytes.
class GrowthMeter {
 public:
  /// `floor` is the least amount, beyond the program's start, that stands out from the noise.
  GrowthMeter(TestSet& tests, const Program& program, const input::MainSize& size,
              input::Style style, bool of_memory, double floor);

  /// Runs it at about that size, for at most `time` beyond its start.
  Growth::Point measure(std::int64_t size, Duration time, const std::stop_token& stop);

  /// From the least size upward, until there are enough costs to fit or no more can be had.
  void climb(const std::stop_token& stop);

  double amount_of(const Growth::Point& point) const;
  double start() const { return amount_of(start_); }
  const RunLimits& limits() const { return limits_; }

  /// By rising size, without the least input's own.
  std::vector<Growth::Point> points() const;

  /// Of the points that finished and stand out.
  std::vector<Cost> costs() const;

 private:
  Growth::Point run(std::int64_t size, Duration time, const std::stop_token& stop);
  std::optional<std::int64_t> widest_gap() const;

  TestSet& tests_;
  const Program& program_;
  input::MainSize size_;
  input::Style style_;
  bool of_memory_;
  double floor_;
  RunLimits limits_;
  Growth::Point start_;
  std::map<std::int64_t, Growth::Point> points_;  ///< by the size that was asked for
};

}  // namespace grader
