#include "server/worker/lease_renewer.hpp"

namespace grader::server {
namespace {

constexpr std::chrono::milliseconds tick_period(100);
constexpr std::chrono::milliseconds longest_tick(600);

}  // namespace

LeaseRenewer::Lease::Lease(LeaseRenewer& renewer, const Delivery& delivery) : renewer_(renewer) {
  const std::lock_guard lock(renewer_.mutex_);
  place_ = renewer_.held_.insert(renewer_.held_.end(), delivery);
}

LeaseRenewer::Lease::~Lease() {
  const std::lock_guard lock(renewer_.mutex_);
  renewer_.held_.erase(place_);
}

LeaseRenewer::LeaseRenewer(const JobConsumer& consumer)
    : consumer_(consumer), thread_([this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); sleep_until(Clock::now() + tick_period, stop)) tick();
      }) {}

void LeaseRenewer::tick() {
  const std::lock_guard lock(mutex_);
  const Clock::time_point time = Clock::now();
  if (time - std::exchange(ticked_, time) > longest_tick) held_up_ = time;
  if ((lost_contact_ && time - *lost_contact_ > 3 * deadline_) || time - renewed_ < deadline_ / 4)
    return;
  renewed_ = time;
  for (const Delivery& delivery : held_) consumer_.renew(delivery);
}

void LeaseRenewer::set_deadline(Duration deadline) {
  const std::lock_guard lock(mutex_);
  deadline_ = deadline;
}

Duration LeaseRenewer::deadline() const {
  const std::lock_guard lock(mutex_);
  return deadline_;
}

void LeaseRenewer::set_contact(bool has_contact) {
  const std::lock_guard lock(mutex_);
  lost_contact_ = has_contact ? std::nullopt : std::optional(lost_contact_.value_or(Clock::now()));
}

bool LeaseRenewer::has_contact() const {
  const std::lock_guard lock(mutex_);
  return !lost_contact_;
}

bool LeaseRenewer::was_held_up_since(Clock::time_point time) const {
  const std::lock_guard lock(mutex_);
  return held_up_ > time || Clock::now() - ticked_ > longest_tick;
}

}  // namespace grader::server
