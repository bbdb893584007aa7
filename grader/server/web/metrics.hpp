#pragma once

#include <array>
#include <atomic>

#include "support/base/units.hpp"

namespace grader::server {

/// Safe to share between threads.
class RequestCounts {
 public:
  void add(int status, Duration time);

  /// In Prometheus's text format.
  std::string text() const;

 private:
  static constexpr std::array bounds_ms{1, 5, 25, 100, 500, 2500};

  std::array<std::atomic<std::int64_t>, 6> by_class_{};
  std::array<std::atomic<std::int64_t>, bounds_ms.size() + 1> by_time_{};
  std::atomic<std::int64_t> microseconds_ = 0;
};

}  // namespace grader::server
