#pragma once

#include <condition_variable>

#include "server/queue/broker.hpp"
#include "server/staff/router.hpp"
#include "server/staff/workforce.hpp"

namespace grader::server {

/// A replica's end of the broker. It keeps a message in JetStream for each job that is running or
/// next in line, and passes news between replicas. Every replica does this, and none leads: a
/// message that is there already is not stored again, and one that has been lost is.
class Dispatcher : public Workforce {
 public:
  /// Throws as a Broker does.
  Dispatcher(Course& course, BrokerAddress address, Duration deadline, int spare_seats);
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;
  ~Dispatcher() override;

  /// Call it once the problems are being served.
  void start();

  void wake() override;
  Load load() override;
  std::vector<WorkerRecord> roster() override { return course_.database.read(all_workers); }
  Clock::duration idle_time() const override;
  int spare_seats() const override { return spare_seats_; }
  bool is_stalled() const override { return false; }

  /// Call it when a worker has come, gone or changed.
  void recount();

  const Subjects& subjects() const { return subjects_; }
  std::int64_t deadline_ms() const { return deadline_.count() / 1000; }
  bool has_broker() const { return broker_.is_up(); }
  Strings queues_for(const Toolchains& toolchains) const;

  /// Whether this replica has had both the database and the broker ever since then.
  bool is_steady_since(std::int64_t time_ms) const;

 private:
  void work(const std::stop_token& stop);
  void try_round();
  void round();
  void take_stock(const Syllabus& syllabus);
  void route(const std::optional<std::string>& needs, const Syllabus& syllabus);
  void make_queues(const std::set<std::string>& all);
  void offer(const Slot& slot);
  void release_if_stranded(Id job);
  void reconcile(const Syllabus& syllabus);
  void note_outage();
  void on_connection();

  Course& course_;
  const Duration deadline_;
  const int spare_seats_;
  const Subjects subjects_;
  std::atomic<bool> must_recount_ = true;
  std::atomic<bool> must_rebuild_ = true;  ///< the broker may have lost everything

  mutable std::mutex mutex_;
  std::condition_variable_any woken_;
  bool is_wanted_ = false;
  std::set<std::string> known_needs_;
  std::int64_t steady_since_ms_ = wall_ms();
  Clock::time_point last_busy_ = Clock::now();

  // Only its own thread touches these.
  Pools pools_;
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
