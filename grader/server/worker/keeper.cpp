#include "server/worker/keeper.hpp"

namespace grader::server {
namespace {

constexpr std::chrono::milliseconds tick_period(100);
constexpr std::chrono::milliseconds longest_tick(600);

}  // namespace

Keeper::Hold::Hold(Keeper& keeper, const Delivery& delivery) : keeper_(keeper) {
  const std::lock_guard lock(keeper_.mutex_);
  place_ = keeper_.held_.insert(keeper_.held_.end(), delivery);
}

Keeper::Hold::~Hold() {
  const std::lock_guard lock(keeper_.mutex_);
  keeper_.held_.erase(place_);
}

Keeper::Keeper(const JobTaker& taker)
    : taker_(taker), thread_([this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); sleep_until(Clock::now() + tick_period, stop)) tick();
      }) {}

void Keeper::tick() {
  const std::lock_guard lock(mutex_);
  const Clock::time_point time = Clock::now();
  if (time - std::exchange(ticked_, time) > longest_tick) held_up_ = time;
  if ((lost_contact_ && time - *lost_contact_ > 3 * deadline_) || time - renewed_ < deadline_ / 4)
    return;
  renewed_ = time;
  for (const Delivery& delivery : held_) taker_.renew(delivery);
}

void Keeper::set_deadline(Duration deadline) {
  const std::lock_guard lock(mutex_);
  deadline_ = deadline;
}

Duration Keeper::deadline() const {
  const std::lock_guard lock(mutex_);
  return deadline_;
}

void Keeper::set_contact(bool has_contact) {
  const std::lock_guard lock(mutex_);
  lost_contact_ = has_contact ? std::nullopt : std::optional(lost_contact_.value_or(Clock::now()));
}

bool Keeper::has_contact() const {
  const std::lock_guard lock(mutex_);
  return !lost_contact_;
}

bool Keeper::was_held_up_since(Clock::time_point time) const {
  const std::lock_guard lock(mutex_);
  return held_up_ > time || Clock::now() - ticked_ > longest_tick;
}

}  // namespace grader::server
