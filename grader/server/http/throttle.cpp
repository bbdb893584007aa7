#include "server/http/throttle.hpp"

namespace grader::server {

std::chrono::seconds Throttle::take(const std::string& key, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (rested_.size() >= tidy_at_) {
    std::erase_if(rested_, [&](const auto& submission) { return submission.second <= now; });
    tidy_at_ = 2 * rested_.size() + 1000;
  }
  Clock::time_point& rested = rested_.try_emplace(key, now).first->second;
  const Clock::time_point after = std::max(rested, now) + cost_;
  if (after - now > period_) return std::chrono::ceil<std::chrono::seconds>(after - now - period_);
  rested = after;
  return {};
}

void Throttle::give_back(const std::string& key) {
  const std::lock_guard lock(mutex_);
  if (const auto found = rested_.find(key); found != rested_.end()) found->second -= cost_;
}

}  // namespace grader::server
