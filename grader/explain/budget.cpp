#include "explain/budget.hpp"

#include "base/error.hpp"

namespace grader {

bool Budget::step(double share, const Step& task) const {
  const Clock::time_point end = start_ + std::chrono::round<Duration>(total_ * share);
  try {
    return Clock::now() < end && until(end, stop_, task);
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
