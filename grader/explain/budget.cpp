#include "explain/budget.hpp"

#include "base/error.hpp"

namespace grader {

bool Budget::step(double share, const Step& task) const {
  const Clock::time_point end = start_ + std::chrono::round<Duration>(total_ * share);
  try {
    return Clock::now() < end && until(end, stop_, task);
  } catch (const Error&) {
    return true;
  }
}

}  // namespace grader
