#pragma once

#include <list>

#include "server/queue/job_consumer.hpp"

namespace grader::server {

/// Renews the deliveries that a worker holds, and notices when the whole process has been held up.
/// Safe to share between threads.
class LeaseRenewer {
 public:
  /// A delivery is renewed for as long as this lives.
  class Lease {
   public:
    Lease(LeaseRenewer& renewer, const Delivery& delivery);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

   private:
    LeaseRenewer& renewer_;
    std::list<Delivery>::iterator place_;
  };

  explicit LeaseRenewer(const JobConsumer& consumer);

  void set_deadline(Duration deadline);
  Duration deadline() const;

  /// After three deadlines without a server, it lets the jobs pass to workers that may have one.
  void set_contact(bool has_contact);
  bool has_contact() const;

  /// As by SIGSTOP, or a virtual machine's pause, which its kernel may count as a run's CPU time.
  bool was_held_up_since(Clock::time_point time) const;

 private:
  void tick();

  const JobConsumer& consumer_;
  mutable std::mutex mutex_;
  std::list<Delivery> held_;
  Duration deadline_ = std::chrono::seconds(10);
  std::optional<Clock::time_point> lost_contact_ = Clock::now();
  Clock::time_point ticked_ = Clock::now();
  Clock::time_point renewed_;
  Clock::time_point held_up_;
  std::jthread thread_;
};

}  // namespace grader::server
