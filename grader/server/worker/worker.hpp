#pragma once

#include "server/worker/lease_renewer.hpp"
#include "server/worker/worker_api.hpp"

namespace grader::server {

/// Takes jobs from the broker, as many at once as it has seats, and hands in their results.
class Worker {
 public:
  struct Callbacks {
    /// Throws as JobExecutor::carry_out does.
    std::function<JobOutcome(const JobSpec&, const Progress&, const std::stop_token&)> carry_out;
    std::function<bool()> lacks_room;
  };

  /// Throws as a Broker does.
  Worker(WorkerApi& worker_api, BrokerAddress broker, CheckInRequest self, Callbacks callbacks,
         const Log& log);

  /// After `finish` it takes no more jobs, and returns once it has none. After `stop` it gives them
  /// back. `ready` is called once a server has answered. Throws WorkerRejected.
  void run(const std::stop_token& finish, const std::stop_token& stop,
           const std::function<void()>& ready);

 private:
  /// What becomes of a delivery.
  enum class DeliveryAction { settle, give_back, give_back_later, stand_aside, leave };

  bool check_in(WorkerState state);
  WorkerState state() const;
  void work();
  DeliveryAction start_job(const Delivery& delivery, std::unique_lock<std::mutex>& taking);
  DeliveryAction attempt(const AttemptTicket& ticket, const JobSpec& spec);
  JobOutcome carry_out_undisturbed(const JobSpec& spec, const Progress& progress,
                                   const std::stop_token& stop);
  DeliveryAction send_outcome(const FinishRequest& request);
  DeliveryAction release(const AttemptTicket& ticket, DeliveryAction action);

  /// Empty, with the cause logged, if it failed in a way that will pass. Throws the other errors.
  template <typename Request>
  auto ask(Request request) -> std::optional<decltype(request())>;
  void complain(const Message& fault);

  WorkerApi& worker_api_;
  const CheckInRequest self_;
  const Callbacks callbacks_;
  const Log& log_;
  JobConsumer consumer_;
  LeaseRenewer renewer_;
  std::stop_source closing_;   ///< no more jobs are taken
  std::stop_source stopping_;  ///< nor finished
  std::mutex taking_;          ///< held by the seat that is getting a job, or has one alone
  std::atomic<bool> is_cut_off_ = false;  ///< and it has said so
  std::atomic<int> busy_ = 0;
  std::atomic<std::int64_t> jobs_ = 0;
  std::atomic<std::int64_t> busy_us_ = 0;
  std::mutex mutex_;
  std::vector<AttemptTicket> unreleased_;
  std::optional<Message> rejection_;
  std::string last_complaint_;
};

}  // namespace grader::server
