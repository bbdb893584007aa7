#include "judging/explain/budget.hpp"

#include <algorithm>
#include <ctime>

#include "support/base/error.hpp"

namespace grader {

Duration Budget::worked() const {
  if (sandbox_ == nullptr) return {};
  static_assert(CLOCKS_PER_SEC == Duration::period::den);
  return Duration(std::clock()) + sandbox_->time_worked();
}

Duration Budget::spent() const {
  constexpr int worst_slowdown = 20;
  const auto elapsed = std::chrono::duration_cast<Duration>(Clock::now() - start_);
  if (sandbox_ == nullptr) return elapsed;
  return std::clamp(worked() - worked_before_, elapsed / worst_slowdown, elapsed);
}

bool Budget::step(double share, const Step& task) const {
  const auto time_left = [&] { return std::chrono::round<Duration>(total_ * share) - spent(); };
  try {
    return time_left() > Duration{} && within(time_left, stop_, task);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception&) {
    return false;
  }
}

void Budget::needed_step(double share, const Step& task) {
  if (!step(share, task) && share_spent() >= share) complete_ = false;
}

}  // namespace grader
