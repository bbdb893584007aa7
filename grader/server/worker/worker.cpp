#include "server/worker/worker.hpp"

#include "support/base/hash.hpp"

namespace grader::server {
namespace {

using std::chrono::milliseconds;

constexpr Seconds retry_pause(1);

/// The latest progress of one job, on its way to the thread that sends it.
class LatestProgress {
 public:
  void put(const Strings& verdicts) {
    const std::lock_guard lock(mutex_);
    verdicts_ = verdicts;
  }
  Strings take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(verdicts_, {});
  }

 private:
  std::mutex mutex_;
  Strings verdicts_;
};

}  // namespace

Worker::Worker(WorkerApi& worker_api, BrokerAddress broker, CheckInRequest self,
               Callbacks callbacks, const Log& log)
    : worker_api_(worker_api),
      self_(std::move(self)),
      callbacks_(std::move(callbacks)),
      log_(log),
      consumer_(std::move(broker), log),
      renewer_(consumer_) {}

void Worker::complain(const Message& fault) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(last_complaint_, fault.en) != fault.en) log_.tell(fault);
}

template <typename Request>
auto Worker::ask(Request request) -> std::optional<decltype(request())> {
  try {
    return request();
  } catch (const WorkerRejected& error) {
    const std::lock_guard lock(mutex_);
    rejection_ = error.message();
    stopping_.request_stop();
  } catch (const StoreError& error) {
    if (!error.is_full() && !error.is_out_of_reach()) throw;
    if (!is_cut_off_.exchange(true)) log_.tell(tr("{}; waiting for it", error.message()));
    renewer_.set_contact(false);
  }
  return std::nullopt;
}

WorkerState Worker::state() const {
  if (closing_.stop_requested()) return WorkerState::finishing;
  return callbacks_.lacks_room() ? WorkerState::stalled : WorkerState::working;
}

bool Worker::check_in(WorkerState state) {
  CheckInRequest request = self_;
  request.machine.state = state;
  request.machine.jobs = jobs_;
  request.machine.busy_us = busy_us_;
  try {
    const auto reply = ask([&] { return worker_api_.check_in(request); });
    if (!reply) return false;
    renewer_.set_deadline(milliseconds(reply->deadline_ms));
    consumer_.take_from({reply->installation}, reply->queues);
    if (is_cut_off_.exchange(false)) log_.tell(tr("the server answers again"));
    renewer_.set_contact(true);
    std::unique_lock lock(mutex_);
    const std::vector<AttemptTicket> owed = std::exchange(unreleased_, {});
    lock.unlock();
    for (const AttemptTicket& ticket : owed) release(ticket, DeliveryAction::leave);
  } catch (const Error& error) {
    complain(error.message());
    return false;
  }
  return true;
}

void Worker::run(const std::stop_token& finish, const std::stop_token& stop,
                 const std::function<void()>& ready) {
  const std::stop_callback closing(finish, [&] { closing_.request_stop(); });
  const std::stop_callback stopping(stop, [&] { stopping_.request_stop(); });
  const std::stop_callback both(stopping_.get_token(), [&] { closing_.request_stop(); });
  while (!closing_.stop_requested() && !check_in(state()))
    sleep_until(Clock::now() + retry_pause, closing_.get_token());
  if (!closing_.stop_requested()) ready();

  std::jthread reporter([&](const std::stop_token& done) {
    WorkerState told = state();
    for (Clock::time_point last = Clock::now(); !done.stop_requested();) {
      const WorkerState present = state();
      const bool is_due = present != told || !renewer_.has_contact() ||
                          Clock::now() - last >= WorkerRecord::check_in_period;
      if (is_due && check_in(present)) {
        told = present;
        last = Clock::now();
      }
      sleep_until(Clock::now() + milliseconds(500), done);
    }
  });
  {
    std::vector<std::jthread> seats;
    while (std::ssize(seats) < self_.machine.seats) seats.emplace_back([this] { work(); });
  }
  reporter = {};
  if (rejection_) throw WorkerRejected(*rejection_);
  if (!stop.stop_requested() || renewer_.has_contact()) check_in(WorkerState::gone);
}

void Worker::work() {
  const std::stop_token closed = closing_.get_token();
  while (!closed.stop_requested()) {
    std::unique_lock taking(taking_);
    if (!renewer_.has_contact() || callbacks_.lacks_room()) {
      sleep_until(Clock::now() + milliseconds(100), closed);
      continue;
    }
    const std::optional<Delivery> delivery = consumer_.take(closed);
    if (!delivery) continue;
    DeliveryAction action = DeliveryAction::leave;
    try {
      const LeaseRenewer::Lease lease(renewer_, *delivery);
      action = start_job(*delivery, taking);
    } catch (const std::exception& error) {
      // It comes round again after its deadline, and if it had begun, that counts as a try.
      log_.tell(tr("job {} failed: {}", delivery->job, message_of(error)));
    }
    if (action == DeliveryAction::settle) consumer_.settle(*delivery);
    if (action == DeliveryAction::give_back || action == DeliveryAction::stand_aside)
      consumer_.give_back(*delivery);
    if (action == DeliveryAction::stand_aside) sleep_until(Clock::now() + retry_pause, closed);
    if (action == DeliveryAction::give_back_later) consumer_.give_back(*delivery, retry_pause);
  }
}

Worker::DeliveryAction Worker::start_job(const Delivery& delivery,
                                         std::unique_lock<std::mutex>& taking) {
  const WorkerInfo& machine = self_.machine;
  StartRequest request{
      {delivery.job, random_name()}, delivery.queue, machine.id, machine.toolchains};
  std::optional<JobReply> reply;
  for (;; request.is_alone = true) {
    if (closing_.stop_requested()) return DeliveryAction::give_back;
    reply = ask([&] { return worker_api_.start(request); });
    if (!reply) return release(request.ticket, DeliveryAction::give_back_later);
    if (reply->instruction == Instruction::make_way) return DeliveryAction::stand_aside;
    if (reply->instruction != Instruction::alone || request.is_alone) break;
    while (busy_ > 0 && !closing_.stop_requested())
      sleep_until(Clock::now() + milliseconds(20), closing_.get_token());
  }
  if (!reply->spec) return DeliveryAction::settle;
  ++busy_;
  const std::shared_ptr<void> leaving(nullptr, [this](void* /*none*/) { --busy_; });
  if (!request.is_alone) taking.unlock();
  log_.trace(fmt::format("job {} begins", delivery.job));
  return attempt(request.ticket, *reply->spec);
}

Worker::DeliveryAction Worker::attempt(const AttemptTicket& ticket, const JobSpec& spec) {
  const Clock::time_point start = Clock::now();
  std::stop_source interruption;
  const std::stop_callback passing_on(stopping_.get_token(), [&] { interruption.request_stop(); });
  std::atomic<Instruction> instruction = Instruction::go_on;
  LatestProgress latest;
  std::jthread heartbeats([&](const std::stop_token& done) {
    for (Clock::time_point last = start; instruction == Instruction::go_on;) {
      sleep_until(Clock::now() + milliseconds(250), done);
      if (done.stop_requested()) return;
      const Heartbeat heartbeat{ticket, self_.machine.toolchains, latest.take()};
      const bool is_due =
          Clock::now() - last >= std::min<Duration>(renewer_.deadline() / 10, Seconds(1));
      if ((heartbeat.verdicts.empty() && !is_due) || !renewer_.has_contact()) continue;
      last = Clock::now();
      try {
        if (const auto reply = ask([&] { return worker_api_.heartbeat(heartbeat); }))
          instruction = reply->instruction;
      } catch (const Error& error) {
        complain(error.message());
      }
    }
    interruption.request_stop();
  });
  FinishRequest request{ticket, {}};
  try {
    request.outcome = carry_out_undisturbed(spec, std::bind_front(&LatestProgress::put, &latest),
                                            interruption.get_token());
  } catch (const Cancelled&) {
    if (instruction == Instruction::superseded) return DeliveryAction::leave;
    return instruction == Instruction::settled ? DeliveryAction::settle
                                               : release(ticket, DeliveryAction::give_back);
  } catch (const StoreError& error) {
    complain(error.message());
    return release(ticket, DeliveryAction::give_back_later);
  }
  heartbeats.request_stop();
  const DeliveryAction action = send_outcome(request);
  ++jobs_;
  busy_us_ += std::chrono::duration_cast<Duration>(Clock::now() - start).count();
  return action;
}

JobOutcome Worker::carry_out_undisturbed(const JobSpec& spec, const Progress& progress,
                                         const std::stop_token& stop) {
  constexpr int most_rounds = 4;
  for (int round = 1;; ++round) {
    const Clock::time_point start = Clock::now();
    JobOutcome outcome = callbacks_.carry_out(spec, progress, stop);
    if (outcome.is_clean || round == most_rounds || !renewer_.was_held_up_since(start))
      return outcome;
    log_.tell(tr("this process was held up, so a job is done again"));
  }
}

Worker::DeliveryAction Worker::send_outcome(const FinishRequest& request) {
  for (const Clock::time_point start = Clock::now();;) {
    if (const auto reply = ask([&] { return worker_api_.finish(request); })) {
      if (reply->instruction == Instruction::make_way) return DeliveryAction::stand_aside;
      return reply->instruction == Instruction::settled ? DeliveryAction::settle
                                                        : DeliveryAction::leave;
    }
    const Seconds patience(closing_.stop_requested() ? 30 : 300);
    if (stopping_.stop_requested() || Clock::now() - start > patience)
      return release(request.ticket, DeliveryAction::give_back);
    sleep_until(Clock::now() + milliseconds(500), stopping_.get_token());
  }
}

/// Without a server it is put off, so that the attempt is not taken for a death.
Worker::DeliveryAction Worker::release(const AttemptTicket& ticket, DeliveryAction action) {
  const auto reply =
      renewer_.has_contact() ? ask([&] { return worker_api_.release(ticket); }) : std::nullopt;
  if (reply) return reply->instruction == Instruction::superseded ? DeliveryAction::leave : action;
  const std::lock_guard lock(mutex_);
  unreleased_.push_back(ticket);
  return action;
}

}  // namespace grader::server
