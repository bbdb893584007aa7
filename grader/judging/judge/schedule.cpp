#include "judging/judge/schedule.hpp"

#include <sched.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "sandbox/cgroup_lease.hpp"
#include "support/base/error.hpp"
#include "support/base/files.hpp"

namespace grader {
namespace {

/// Hands out task numbers, and stops the tasks from some number on.
class Dispatcher {
 public:
  struct Ticket {
    std::size_t number;
    std::stop_token stop;
  };

  explicit Dispatcher(std::size_t count) : end_(count) {}

  std::optional<Ticket> next() {
    const std::lock_guard lock(mutex_);
    if (next_ >= end_) return std::nullopt;
    const std::size_t number = next_++;
    return Ticket{number, running_[number].get_token()};
  }

  void done(std::size_t number) {
    const std::lock_guard lock(mutex_);
    running_.erase(number);
  }

  void stop_from(std::size_t first, const std::exception_ptr& cause = nullptr) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = cause;
    end_ = std::min(end_, first);
    for (auto& [number, source] : running_) {
      if (number >= first) source.request_stop();
    }
  }

  /// Call once the threads have ended.
  void pass_on_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::size_t end_;
  std::map<std::size_t, std::stop_source> running_;
  std::exception_ptr failure_;
};

}  // namespace

int default_jobs() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  std::set<std::string> cores;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    const fs::path siblings =
        fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu);
    const bool known = access(siblings.c_str(), R_OK) == 0;
    cores.insert(known ? read_file(siblings, kibibytes(4)) : siblings.string());
  }
  const double quota = processor_quota();
  const auto count = static_cast<double>(cores.size());
  return std::max(static_cast<int>(quota > 0 ? std::min(count, quota) : count), 1);
}

void run_in_order(std::size_t count, int jobs, const std::stop_token& stop,
                  const std::function<bool(std::size_t, const std::stop_token&)>& task) {
  Dispatcher dispatcher(count);
  const std::stop_callback cancel(stop, [&] { dispatcher.stop_from(0); });
  const auto work = [&] {
    while (const auto ticket = dispatcher.next()) {
      try {
        if (!task(ticket->number, ticket->stop)) dispatcher.stop_from(ticket->number + 1);
      } catch (...) {
        // Whatever a task throws after it was called off is of no account.
        if (!ticket->stop.stop_requested()) dispatcher.stop_from(0, std::current_exception());
      }
      dispatcher.done(ticket->number);
    }
  };
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min(count, static_cast<std::size_t>(jobs)))
      others.emplace_back(work);
    work();
  }
  if (stop.stop_requested()) throw Cancelled();
  dispatcher.pass_on_failure();
}

}  // namespace grader
