#include "judging/explain/growth_meter.hpp"

#include <cmath>

#include "languages/ending.hpp"

namespace grader {
namespace {

constexpr std::chrono::milliseconds longest_run(1200);

}  // namespace

GrowthMeter::GrowthMeter(TestSet& tests, const Program& program, const input::MainSize& size,
                         input::Style style, bool of_memory, double floor)
    : tests_(tests),
      program_(program),
      size_(size),
      style_(std::move(style)),
      of_memory_(of_memory),
      floor_(floor),
      limits_(tests.submission_limits(*program.recipe.language)) {}

double GrowthMeter::amount_of(const Growth::Point& point) const {
  return of_memory_ ? static_cast<double>(point.memory.count)
                    : std::chrono::duration<double>(point.time).count();
}

Growth::Point GrowthMeter::run(std::int64_t size, Duration time, const std::stop_token& stop) {
  const auto& description = tests_.problem().description;
  input::Style style = style_;
  style.share = {size_.slot, size};
  const Blob input = tests_.described_input(*description, style, stop);
  RunLimits limits = limits_;
  limits.cpu = start_.time + time;
  const RunResult result = tests_.workshop().run(program_, {}, input, limits, stop);
  const Outcome outcome = ending_of(result, program_, limits).outcome;
  if (outcome != Outcome::finished && outcome != (of_memory_ ? Outcome::memory : Outcome::cpu)) {
    return {};
  }
  return {input::size_in(*description, size_.slot, input.text()), result.usage.cpu,
          result.usage.peak, outcome == Outcome::finished};
}

Growth::Point GrowthMeter::measure(std::int64_t size, Duration time, const std::stop_token& stop) {
  if (start_.time == Duration{}) {
    start_ = run(0, longest_run, stop);
    if (!start_.finished) start_ = {0, Duration(1), {}};
    // A runtime's start varies, and it compiles hot code only after a while.
    floor_ = std::max(floor_, start() / (of_memory_ ? 4 : 1));
  }
  const Growth::Point point = points_[size] = run(size, time, stop);
  tests_.workshop().log().trace(fmt::format("measured {} at size {}: {}, {}", style_.name,
                                            point.size, to_string(point.time),
                                            to_string(point.memory)));
  return point;
}

std::vector<Growth::Point> GrowthMeter::points() const {
  std::vector<Growth::Point> rising;
  for (const auto& [asked, point] : points_) {
    if (point.size <= (rising.empty() ? 0 : rising.back().size)) continue;
    rising.push_back(point);
    if (!point.finished) break;
  }
  return rising;
}

std::vector<Cost> GrowthMeter::costs() const {
  std::vector<Cost> found;
  for (const Growth::Point& point : points()) {
    const double amount = amount_of(point) - start();
    if (amount < floor_) found.clear();
    if (amount >= floor_ && point.finished)
      found.push_back({static_cast<double>(point.size), amount});
  }
  return found;
}

/// A size in the widest step that ends above the floor.
std::optional<std::int64_t> GrowthMeter::widest_gap() const {
  std::optional<std::int64_t> middle;
  double widest = 1.05;
  std::int64_t below = 0;
  for (const auto& [size, point] : points_) {
    const double ratio =
        static_cast<double>(size) / static_cast<double>(std::max<std::int64_t>(below, 1));
    const bool stands_out = !point.finished || amount_of(point) - start() >= floor_;
    if (below > 0 && stands_out && ratio > widest && size > below + 1) {
      widest = ratio;
      middle = std::max<std::int64_t>(below + 1,
                                      std::llround(static_cast<double>(below) * std::sqrt(ratio)));
    }
    if (!point.finished) break;
    below = size;
  }
  return middle;
}

void GrowthMeter::climb(const std::stop_token& stop) {
  constexpr int most_refinements = 3;
  constexpr double negligible = 0.25;
  const double ample = of_memory_ ? 32 << 20 : 0.25;
  const Duration patience = longest_run + 6 * start_.time;
  points_.clear();
  std::vector<std::int64_t> sizes;
  for (std::int64_t size = size_.span.high; size > std::max<std::int64_t>(size_.span.low, 1);
       size /= 2) {
    sizes.push_back(size);
  }
  for (; !sizes.empty(); sizes.pop_back()) {
    const Growth::Point point = measure(sizes.back(), patience, stop);
    if (!point.finished) break;
    const std::vector<Cost> so_far = costs();
    if (power_of(so_far) && so_far.back().amount >= std::max(ample, 16 * floor_)) break;
    if (amount_of(point) - start() < floor_ * negligible && sizes.back() > 8 && sizes.size() > 4)
      sizes.pop_back();
  }
  for (int i = 0; i < most_refinements && !power_of(costs()); ++i) {
    const std::optional<std::int64_t> size = widest_gap();
    if (!size) break;
    measure(*size, patience, stop);
  }
}

}  // namespace grader
