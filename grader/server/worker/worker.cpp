#include "server/worker/worker.hpp"

#include "base/hash.hpp"

namespace grader::server {
namespace {

using std::chrono::milliseconds;

constexpr Seconds retry_pause(1);

/// The latest progress of one job, on its way to the thread that sends it.
class Mailbox {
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

Worker::Worker(Office& office, BrokerAddress broker, CheckIn self, Skills skills, const Log& log)
    : office_(office),
      self_(std::move(self)),
      skills_(std::move(skills)),
      log_(log),
      taker_(std::move(broker), log),
      keeper_(taker_) {}

void Worker::complain(const Message& fault) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(last_complaint_, fault.en) != fault.en) log_.tell(fault);
}

template <typename Request>
auto Worker::ask(Request request) -> std::optional<decltype(request())> {
  try {
    return request();
  } catch (const Dismissed& error) {
    const std::lock_guard lock(mutex_);
    dismissal_ = error.message();
    stopping_.request_stop();
  } catch (const StoreError& error) {
    if (!error.is_full() && !error.is_out_of_reach()) throw;
    if (!is_cut_off_.exchange(true))
      log_.tell(tr("{}; waiting for it", "{}. 연결될 때까지 기다립니다", error.message()));
    keeper_.set_contact(false);
  }
  return std::nullopt;
}

WorkerState Worker::state() const {
  if (closing_.stop_requested()) return WorkerState::finishing;
  return skills_.lacks_room() ? WorkerState::stalled : WorkerState::working;
}

bool Worker::check_in(WorkerState state) {
  CheckIn request = self_;
  request.machine.state = state;
  request.machine.jobs = jobs_;
  request.machine.busy_us = busy_us_;
  try {
    const auto orientation = ask([&] { return office_.check_in(request); });
    if (!orientation) return false;
    keeper_.set_deadline(milliseconds(orientation->deadline_ms));
    taker_.take_from({orientation->installation}, orientation->queues);
    if (is_cut_off_.exchange(false))
      log_.tell(tr("the server answers again", "서버가 다시 응답합니다"));
    keeper_.set_contact(true);
    std::unique_lock lock(mutex_);
    const std::vector<Ticket> owed = std::exchange(unreleased_, {});
    lock.unlock();
    for (const Ticket& ticket : owed) release(ticket, Parting::leave);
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
      const bool is_due = present != told || !keeper_.has_contact() ||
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
  if (dismissal_) throw Dismissed(*dismissal_);
  if (!stop.stop_requested() || keeper_.has_contact()) check_in(WorkerState::gone);
}

void Worker::work() {
  const std::stop_token closed = closing_.get_token();
  while (!closed.stop_requested()) {
    std::unique_lock door(door_);
    if (!keeper_.has_contact() || skills_.lacks_room()) {
      sleep_until(Clock::now() + milliseconds(100), closed);
      continue;
    }
    const std::optional<Delivery> delivery = taker_.take(closed);
    if (!delivery) continue;
    Parting parting = Parting::leave;
    try {
      const Keeper::Hold hold(keeper_, *delivery);
      parting = take_on(*delivery, door);
    } catch (const std::exception& error) {
      // It comes round again after its deadline, and if it had begun, that counts as a try.
      log_.tell(tr("job {} failed: {}", "작업 {} 실패: {}", delivery->job, message_of(error)));
    }
    if (parting == Parting::settle) taker_.settle(*delivery);
    if (parting == Parting::give_back || parting == Parting::stand_aside)
      taker_.give_back(*delivery);
    if (parting == Parting::stand_aside) sleep_until(Clock::now() + retry_pause, closed);
    if (parting == Parting::give_back_later) taker_.give_back(*delivery, retry_pause);
  }
}

Worker::Parting Worker::take_on(const Delivery& delivery, std::unique_lock<std::mutex>& door) {
  const Machine& machine = self_.machine;
  Bid bid{{delivery.job, random_name()}, delivery.queue, machine.id, machine.toolchains};
  std::optional<Answer> answer;
  for (;; bid.is_alone = true) {
    if (closing_.stop_requested()) return Parting::give_back;
    answer = ask([&] { return office_.start(bid); });
    if (!answer) return release(bid.ticket, Parting::give_back_later);
    if (answer->ruling == Ruling::make_way) return Parting::stand_aside;
    if (answer->ruling != Ruling::alone || bid.is_alone) break;
    while (busy_ > 0 && !closing_.stop_requested())
      sleep_until(Clock::now() + milliseconds(20), closing_.get_token());
  }
  if (!answer->brief) return Parting::settle;
  ++busy_;
  const std::shared_ptr<void> leaving(nullptr, [this](void* /*none*/) { --busy_; });
  if (!bid.is_alone) door.unlock();
  log_.trace(fmt::format("job {} begins", delivery.job));
  return attempt(bid.ticket, *answer->brief);
}

Worker::Parting Worker::attempt(const Ticket& ticket, const Brief& brief) {
  const Clock::time_point start = Clock::now();
  std::stop_source interruption;
  const std::stop_callback passing_on(stopping_.get_token(), [&] { interruption.request_stop(); });
  std::atomic<Ruling> ruling = Ruling::go_on;
  Mailbox mailbox;
  std::jthread pulses([&](const std::stop_token& done) {
    for (Clock::time_point last = start; ruling == Ruling::go_on;) {
      sleep_until(Clock::now() + milliseconds(250), done);
      if (done.stop_requested()) return;
      const Pulse pulse{ticket, self_.machine.toolchains, mailbox.take()};
      const bool is_due =
          Clock::now() - last >= std::min<Duration>(keeper_.deadline() / 10, Seconds(1));
      if ((pulse.verdicts.empty() && !is_due) || !keeper_.has_contact()) continue;
      last = Clock::now();
      try {
        if (const auto answer = ask([&] { return office_.pulse(pulse); })) ruling = answer->ruling;
      } catch (const Error& error) {
        complain(error.message());
      }
    }
    interruption.request_stop();
  });
  Report report{ticket, {}};
  try {
    report.findings =
        undisturbed(brief, std::bind_front(&Mailbox::put, &mailbox), interruption.get_token());
  } catch (const Cancelled&) {
    if (ruling == Ruling::superseded) return Parting::leave;
    return ruling == Ruling::settled ? Parting::settle : release(ticket, Parting::give_back);
  } catch (const StoreError& error) {
    complain(error.message());
    return release(ticket, Parting::give_back_later);
  }
  pulses.request_stop();
  const Parting parting = hand_in(report);
  ++jobs_;
  busy_us_ += std::chrono::duration_cast<Duration>(Clock::now() - start).count();
  return parting;
}

Findings Worker::undisturbed(const Brief& brief, const Progress& progress,
                             const std::stop_token& stop) {
  constexpr int most_rounds = 4;
  for (int round = 1;; ++round) {
    const Clock::time_point start = Clock::now();
    Findings findings = skills_.carry_out(brief, progress, stop);
    if (findings.is_clean || round == most_rounds || !keeper_.was_held_up_since(start))
      return findings;
    log_.tell(tr("this process was held up, so a job is done again",
                 "프로세스가 한동안 멈춰 있었으므로 작업을 다시 합니다"));
  }
}

Worker::Parting Worker::hand_in(const Report& report) {
  for (const Clock::time_point start = Clock::now();;) {
    if (const auto answer = ask([&] { return office_.finish(report); })) {
      if (answer->ruling == Ruling::make_way) return Parting::stand_aside;
      return answer->ruling == Ruling::settled ? Parting::settle : Parting::leave;
    }
    const Seconds patience(closing_.stop_requested() ? 30 : 300);
    if (stopping_.stop_requested() || Clock::now() - start > patience)
      return release(report.ticket, Parting::give_back);
    sleep_until(Clock::now() + milliseconds(500), stopping_.get_token());
  }
}

/// Without a server it is put off, so that the attempt is not taken for a death.
Worker::Parting Worker::release(const Ticket& ticket, Parting parting) {
  const auto answer =
      keeper_.has_contact() ? ask([&] { return office_.release(ticket); }) : std::nullopt;
  if (answer) return answer->ruling == Ruling::superseded ? Parting::leave : parting;
  const std::lock_guard lock(mutex_);
  unreleased_.push_back(ticket);
  return parting;
}

}  // namespace grader::server
