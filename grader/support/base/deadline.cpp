#include "support/base/deadline.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "support/base/error.hpp"

namespace grader {

void sleep_until(Clock::time_point time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_until(lock, stop, time, [] { return false; });
}

bool until(Clock::time_point deadline, const std::stop_token& stop,
           const std::function<void(const std::stop_token&)>& task) {
  return within([&] { return deadline - Clock::now(); }, stop, task);
}

bool within(const std::function<Clock::duration()>& time_left, const std::stop_token& stop,
            const std::function<void(const std::stop_token&)>& task) {
  std::stop_source source;
  const std::stop_callback with_caller(stop, [&] { source.request_stop(); });
  const std::jthread timer([&](const std::stop_token& done) {
    constexpr std::chrono::milliseconds least_pause(1);
    for (auto left = time_left(); left.count() > 0 && !done.stop_requested(); left = time_left())
      sleep_until(Clock::now() + std::max<Clock::duration>(left, least_pause), done);
    source.request_stop();
  });
  try {
    task(source.get_token());
    return true;
  } catch (const Cancelled&) {
    if (stop.stop_requested()) throw;
    return false;
  }
}

}  // namespace grader
