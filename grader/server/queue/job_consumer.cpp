// A worker first asks each queue in turn for a message that is there now. If there is none, it
// leaves a pull waiting at every queue. Those cannot be withdrawn, so a message that comes while it
// is busy goes straight back.

#include "server/queue/job_consumer.hpp"

#include "support/base/hash.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

constexpr std::chrono::seconds pull_life(3);
constexpr std::chrono::milliseconds glance(200);

}  // namespace

JobConsumer::JobConsumer(BrokerAddress address, const Log& log)
    : inbox_("grader.worker." + random_name() + "."),
      log_(log),
      broker_(std::move(address),
              {inbox_ + "*", [this](const BrokerMessage& message) { receive(message); },
               [this] {
                 const Lock lock(mutex_);
                 expiries_.clear();
               }},
              log) {}

void JobConsumer::take_from(const BrokerNames& subjects, const Strings& queues) {
  const Lock lock(mutex_);
  subjects_ = subjects;
  for (std::size_t i = 0; i < work_classes.size(); ++i) {
    std::erase_if(queues_[i], [&](const std::string& own) { return !is_one_of(own, queues); });
    for (const std::string& queue : queues) {
      if (queue.starts_with(work_classes[i]) && !is_one_of(queue, queues_[i]))
        queues_[i].push_back(queue);
    }
  }
}

void JobConsumer::give_back(const Delivery& delivery, Duration delay) const {
  const std::int64_t nanoseconds = std::chrono::nanoseconds(delay).count();
  broker_.send({delivery.receipt, "",
                nanoseconds == 0 ? "-NAK" : fmt::format(R"(-NAK {{"delay":{}}})", nanoseconds)});
}

void JobConsumer::receive(const BrokerMessage& message) {
  const Lock lock(mutex_);
  unanswered_ = 0;
  if (message.subject == inbox_ + std::to_string(looks_)) {
    has_found_none_ = true;
    heard_.notify_all();
  }
  if (!message.subject.starts_with(subjects_.jobs())) return;
  const Strings parts = split_at(message.subject.substr(subjects_.jobs().size()), '.');
  if (parts.size() != 2 || !is_digits(parts[1]) || parts[1].size() > 18) return;
  const Delivery delivery{std::stoll(parts[1]), parts[0], message.reply_to};
  expiries_.erase(delivery.queue);
  if (!is_hungry_ || taken_) return give_back(delivery);
  taken_ = delivery;
  heard_.notify_all();
}

void JobConsumer::pull(const std::string& queue, const std::string& reply,
                       const std::string& options) const {
  broker_.send({fmt::format("$JS.API.CONSUMER.MSG.NEXT.{}.{}", subjects_.stream(), queue),
                inbox_ + reply, fmt::format(R"({{"batch":1,{}}})", options)});
}

bool JobConsumer::is_pulling_at(const std::string& queue) const {
  const auto found = expiries_.find(queue);
  return found != expiries_.end() && found->second > Clock::now();
}

void JobConsumer::look_around(Lock& lock, const std::stop_token& stop) {
  for (Strings& queues : queues_) {
    for (std::size_t left = queues.size(); left > 0 && !queues.empty(); --left) {
      std::rotate(queues.begin(), queues.begin() + 1, queues.end());
      if (is_pulling_at(queues.back())) continue;  // which would have brought any message
      has_found_none_ = false;
      pull(queues.back(), std::to_string(++looks_), R"("no_wait":true)");
      // A queue that has yet to be made again does not answer.
      const bool is_answered = heard_.wait_for(lock, stop, std::chrono::seconds(1),
                                               [&] { return taken_ || has_found_none_; });
      if (taken_ || !is_answered) return;
    }
  }
}

void JobConsumer::wait_for_one(Lock& lock, const std::stop_token& stop) {
  while (!taken_ && !stop.stop_requested()) {
    for (const Strings& queues : queues_) {
      for (const std::string& queue : queues) {
        if (is_pulling_at(queue)) continue;
        expiries_[queue] = Clock::now() + pull_life;
        pull(queue, "wait",
             fmt::format(R"("expires":{})", std::chrono::nanoseconds(pull_life).count()));
      }
    }
    // Even a pull that expires is answered.
    if (expiries_.empty() || !broker_.is_up()) unanswered_ = 0;
    if (++unanswered_ == 3 * pull_life / glance) {
      log_.tell(
          tr("the broker does not answer for this server's jobs; check that the worker and "
             "the server have the same --broker"));
    }
    heard_.wait_for(lock, stop, glance, [&] { return taken_.has_value(); });
  }
}

std::optional<Delivery> JobConsumer::take(const std::stop_token& stop) {
  Lock lock(mutex_);
  is_hungry_ = true;
  if (!stop.stop_requested()) look_around(lock, stop);
  wait_for_one(lock, stop);
  is_hungry_ = false;
  return std::exchange(taken_, std::nullopt);
}

}  // namespace grader::server
