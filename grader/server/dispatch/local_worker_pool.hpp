#pragma once

#include <condition_variable>
#include <thread>

#include "server/dispatch/worker_pool.hpp"
#include "server/worker/job_executor.hpp"
#include "support/base/once.hpp"

namespace grader::server {

/// The workers of a server with no broker. Each takes jobs straight from the database.
class LocalWorkerPool : public WorkerPool {
 public:
  LocalWorkerPool(Course& course, JobExecutor& executor, int size,
                  std::function<WorkerInfo()> describe);
  LocalWorkerPool(const LocalWorkerPool&) = delete;
  LocalWorkerPool& operator=(const LocalWorkerPool&) = delete;

  /// A job that is cut short goes back to the queue.
  ~LocalWorkerPool() override;

  void start(const std::stop_token& stop);

  /// A diagnosis, a client's run or an explanation may be put off to make way.
  void wake() override;

  Load load() override { return {std::ssize(seats_), busy()}; }
  std::vector<WorkerRecord> records() override;
  Clock::duration idle_time() const override;
  int spare_seats() const override { return static_cast<int>(seats_.size()) - busy(); }
  bool is_stalled() const override { return is_stalled_ && course_.data.lacks_room(); }

 private:
  struct Seat {
    std::optional<Job> job;
    std::stop_source interruption;
    std::jthread thread;
  };

  int busy() const;
  void work(Seat& seat, const std::stop_token& stop);
  std::optional<Job> next_job(const std::stop_token& stop);
  void carry_out(const Job& job, const std::stop_token& stop);

  /// Tries until the database takes it, as it may not while it is down or the disk is full.
  void persist(const std::function<void(Sql&)>& change);

  Course& course_;
  JobExecutor& executor_;
  std::function<WorkerInfo()> describe_;
  OncePerKey<WorkerInfo> machine_;
  mutable std::mutex mutex_;
  std::condition_variable_any woken_;
  std::stop_source stopping_;
  std::atomic<bool> is_stalled_ = false;
  std::atomic<std::int64_t> jobs_ = 0;
  std::uint64_t wakings_ = 0;
  Clock::time_point last_busy_ = Clock::now();
  std::vector<Seat> seats_;
};

}  // namespace grader::server
