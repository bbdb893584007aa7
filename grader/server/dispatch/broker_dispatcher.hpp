#pragma once

#include <condition_variable>

#include "server/dispatch/routing.hpp"
#include "server/dispatch/worker_pool.hpp"
#include "server/queue/broker.hpp"
#include "server/queue/subjects.hpp"

namespace grader::server {

/// A replica's end of the broker. It keeps a message in JetStream for each job that is running or
/// next in line, and passes events between replicas. Every replica does this, and none leads: a
/// message that is there already is not stored again, and one that has been lost is.
class BrokerDispatcher : public WorkerPool {
 public:
  /// Throws as a Broker does.
  BrokerDispatcher(Course& course, BrokerAddress address, Duration deadline, int spare_seats);
  BrokerDispatcher(const BrokerDispatcher&) = delete;
  BrokerDispatcher& operator=(const BrokerDispatcher&) = delete;
  ~BrokerDispatcher() override;

  /// Call it once the problems are being served.
  void start();

  void wake() override;
  Load load() override;
  std::vector<WorkerRecord> records() override { return course_.database.read(all_workers); }
  Clock::duration idle_time() const override;
  int spare_seats() const override { return spare_seats_; }
  bool is_stalled() const override { return false; }

  /// Call it when a worker has come, gone or changed.
  void recount();

  const BrokerNames& subjects() const { return subjects_; }
  std::int64_t deadline_ms() const { return deadline_.count() / 1000; }
  bool has_broker() const { return broker_.is_up(); }
  Strings queues_for(const Toolchains& toolchains) const;

  /// Whether this replica has had both the database and the broker ever since then.
  bool is_steady_since(std::int64_t time_ms) const;

 private:
  void work(const std::stop_token& stop);
  void try_round();
  void round();
  void refresh_workers(const CourseContent& content);
  void route(const std::optional<std::string>& needs, const CourseContent& content);
  void make_queues(const std::set<std::string>& all);
  void send_to_broker(const Job& job);
  void release_if_stranded(Id id);
  void reconcile(const CourseContent& content);
  void note_outage();
  void on_connection();

  Course& course_;
  const Duration deadline_;
  const int spare_seats_;
  const BrokerNames subjects_;
  std::atomic<bool> must_recount_ = true;
  std::atomic<bool> must_rebuild_ = true;  ///< the broker may have lost everything

  mutable std::mutex mutex_;
  std::condition_variable_any woken_;
  bool is_wanted_ = false;
  std::set<std::string> known_needs_;
  std::int64_t steady_since_ms_ = now_in_milliseconds();
  Clock::time_point last_busy_ = Clock::now();

  // Only its own thread touches these.
  WorkerGroups groups_;
  std::int64_t revision_ = -1;
  std::set<std::string> made_needs_;
  std::set<std::string> offered_;
  Id prompt_job_ = 0;
  Clock::time_point counted_;
  Clock::time_point reconciled_;
  Clock::time_point rebuilt_;
  std::string last_fault_;

  Broker broker_;
  std::jthread thread_;
};

}  // namespace grader::server
