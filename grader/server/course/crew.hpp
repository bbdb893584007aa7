#pragma once

#include <condition_variable>
#include <thread>

#include "server/course/course.hpp"
#include "server/worker/executor.hpp"

namespace grader::server {

/// The workers of this machine. Each takes jobs from the database, and stores their results there.
class Crew {
 public:
  Crew(Course& course, Executor& executor, int size);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  /// A job that is cut short goes back to the queue.
  ~Crew();

  void start(const std::stop_token& stop);

  /// Call it once a job is queued. An explanation may be put off to make way for it.
  void wake();

  int size() const { return static_cast<int>(seats_.size()); }
  int busy() const;

  /// How long it is since any worker had a job.
  Clock::duration idle_time() const;

  /// Whether submissions are being put back because a disk is full.
  bool is_stalled() const { return is_stalled_ && lacks_room(); }

  std::int64_t judged() const { return judged_; }
  std::int64_t judge_errors() const { return judge_errors_; }
  Duration busy_time() const { return Duration(busy_microseconds_); }

 private:
  struct Seat {
    std::optional<Job> job;
    std::stop_source interruption;
    std::jthread thread;
  };

  void work(Seat& seat, const std::stop_token& stop);
  std::optional<Job> next_job(const std::stop_token& stop);
  void carry_out(const Job& job, const std::stop_token& stop);
  void judge(const Job& job, const std::stop_token& stop);
  void explain(const Job& job, const std::stop_token& stop);
  void run(const Job& job, const std::stop_token& stop);
  Order order_for(const Entry& entry);

  /// Tries until the database takes it, as it may not while it is down or the disk is full.
  void persist(const std::function<void(Sql&)>& change);
  bool lacks_room() const;

  Course& course_;
  Executor& executor_;
  mutable std::mutex mutex_;
  std::condition_variable_any woken_;
  std::stop_source stopping_;
  std::atomic<bool> is_stalled_ = false;
  std::uint64_t wakings_ = 0;
  Clock::time_point last_busy_ = Clock::now();
  std::atomic<std::int64_t> judged_ = 0;
  std::atomic<std::int64_t> judge_errors_ = 0;
  std::atomic<std::int64_t> busy_microseconds_ = 0;
  std::vector<Seat> seats_;
};

}  // namespace grader::server
