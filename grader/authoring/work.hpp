#pragma once

#include <functional>
#include <stop_token>

#include "support/base/message.hpp"

namespace grader {

/// How a long job is to be done.
struct Work {
  int jobs = 1;
  std::stop_token stop;
  std::function<void(const Message&)> progress = [](const Message& /*step*/) {};

  /// Calls `task` with each number below `count`, on `jobs` threads.
  void for_each(std::size_t count,
                const std::function<void(std::size_t, const std::stop_token&)>& task) const;
};

}  // namespace grader
