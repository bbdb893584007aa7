#pragma once

#include "server/worker/keeper.hpp"
#include "server/worker/office.hpp"

namespace grader::server {

/// Takes jobs from the broker, as many at once as it has seats, and hands in their results.
class Worker {
 public:
  struct Skills {
    /// Throws as Executor::carry_out does.
    std::function<Findings(const Brief&, const Progress&, const std::stop_token&)> carry_out;
    std::function<bool()> lacks_room;
  };

  /// Throws as a Broker does.
  Worker(Office& office, BrokerAddress broker, CheckIn self, Skills skills, const Log& log);

  /// After `finish` it takes no more jobs, and returns once it has none. After `stop` it gives them
  /// back. `ready` is called once a server has answered. Throws Dismissed.
  void run(const std::stop_token& finish, const std::stop_token& stop,
           const std::function<void()>& ready);

 private:
  /// What becomes of a delivery.
  enum class Parting { settle, give_back, give_back_later, stand_aside, leave };

  bool check_in(WorkerState state);
  WorkerState state() const;
  void work();
  Parting take_on(const Delivery& delivery, std::unique_lock<std::mutex>& door);
  Parting attempt(const Ticket& ticket, const Brief& brief);
  Findings undisturbed(const Brief& brief, const Progress& progress, const std::stop_token& stop);
  Parting hand_in(const Report& report);
  Parting release(const Ticket& ticket, Parting parting);

  /// Empty, with the cause logged, if it failed in a way that will pass. Throws the other errors.
  template <typename Request>
  auto ask(Request request) -> std::optional<decltype(request())>;
  void complain(const Message& fault);

  Office& office_;
  const CheckIn self_;
  const Skills skills_;
  const Log& log_;
  JobTaker taker_;
  Keeper keeper_;
  std::stop_source closing_;   ///< no more jobs are taken
  std::stop_source stopping_;  ///< nor finished
  std::mutex door_;            ///< held by the seat that is getting a job, or has one alone
  std::atomic<bool> is_cut_off_ = false;  ///< and it has said so
  std::atomic<int> busy_ = 0;
  std::atomic<std::int64_t> jobs_ = 0;
  std::atomic<std::int64_t> busy_us_ = 0;
  std::mutex mutex_;
  std::vector<Ticket> unreleased_;
  std::optional<Message> dismissal_;
  std::string last_complaint_;
};

}  // namespace grader::server
