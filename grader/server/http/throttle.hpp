#pragma once

#include <map>
#include <mutex>
#include <string>

#include "support/base/deadline.hpp"

namespace grader::server {

/// Allows each key `count` at once, and from then on as many in each `period`. Safe to share
/// between threads.
class Throttle {
 public:
  Throttle(std::int64_t count, Clock::duration period) : period_(period), cost_(period / count) {}

  /// Takes one and returns 0, or else returns how long until there is one.
  std::chrono::seconds take(const std::string& key, Clock::time_point now = Clock::now());
  void give_back(const std::string& key);

 private:
  Clock::duration period_;
  Clock::duration cost_;
  std::mutex mutex_;
  std::map<std::string, Clock::time_point> rested_;  ///< when each will have all of its count again
  std::size_t tidy_at_ = 0;
};

}  // namespace grader::server
