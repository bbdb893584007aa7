#include "sandbox/gate.hpp"

#include "support/base/error.hpp"

namespace grader {

Gate::Pass::Pass(Gate& gate, bool alone, const std::stop_token& stop) : gate_(gate) {
  std::unique_lock lock(gate.mutex_);
  gate.waiting_to_be_alone_ += alone ? 1 : 0;
  const bool admitted = gate.changed_.wait(lock, stop, [&] {
    return alone ? gate.inside_ == 0 : !gate.closed_ && gate.waiting_to_be_alone_ == 0;
  });
  gate.waiting_to_be_alone_ -= alone ? 1 : 0;
  if (!admitted) {
    gate.changed_.notify_all();
    throw Cancelled();
  }
  gate.closed_ = alone;
  found_company_ = gate.inside_++ > 0;
  number_ = ++gate.entries_;
}

Gate::Pass::~Pass() {
  const std::lock_guard lock(gate_.mutex_);
  --gate_.inside_;
  gate_.closed_ = false;
  gate_.changed_.notify_all();
}

bool Gate::Pass::had_company() const {
  const std::lock_guard lock(gate_.mutex_);
  return found_company_ || gate_.entries_ != number_;
}

}  // namespace grader
