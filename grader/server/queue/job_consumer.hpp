#pragma once

#include <condition_variable>
#include <map>
#include <optional>

#include "server/queue/broker.hpp"
#include "server/queue/subjects.hpp"
#include "support/base/deadline.hpp"

namespace grader::server {

/// A job's message. JetStream gives it to another worker unless it is renewed or settled in time.
struct Delivery {
  std::int64_t job = 0;
  std::string queue;
  std::string receipt;
};

/// A worker's end of the queues. Safe to share between threads, of which one at a time may `take`.
class JobConsumer {
 public:
  /// Throws as a Broker does.
  JobConsumer(BrokerAddress address, const Log& log);

  void take_from(const BrokerNames& subjects, const Strings& queues);

  /// From the most urgent class that has one. Empty once `stop` is requested.
  std::optional<Delivery> take(const std::stop_token& stop);

  void renew(const Delivery& delivery) const { broker_.send({delivery.receipt, "", "+WPI"}); }
  void settle(const Delivery& delivery) const { broker_.send({delivery.receipt, "", "+ACK"}); }
  void give_back(const Delivery& delivery, Duration delay = {}) const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  void receive(const BrokerMessage& message);
  bool is_pulling_at(const std::string& queue) const;
  void look_around(Lock& lock, const std::stop_token& stop);
  void wait_for_one(Lock& lock, const std::stop_token& stop);
  void pull(const std::string& queue, const std::string& reply, const std::string& options) const;

  const std::string inbox_;
  const Log& log_;
  std::mutex mutex_;
  std::condition_variable_any heard_;
  BrokerNames subjects_;
  std::array<Strings, work_classes.size()> queues_;    ///< the one that has waited longest first
  std::map<std::string, Clock::time_point> expiries_;  ///< of the pulls that wait, by queue
  std::uint64_t looks_ = 0;
  std::int64_t unanswered_ = 0;  ///< for how many glances nothing at all has come
  bool has_found_none_ = false;  ///< the latest look
  bool is_hungry_ = false;
  std::optional<Delivery> taken_;
  Broker broker_;
};

}  // namespace grader::server
