#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "server/queue/broker_address.hpp"
#include "support/base/error.hpp"
#include "support/base/log.hpp"
#include "support/base/units.hpp"

namespace grader::server {

/// NATS is out of reach, or did not do as it was asked.
class BrokerError : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

struct BrokerMessage {
  std::string subject;
  std::string reply_to;
  std::string body;
};

/// A connection to NATS, which is made again for as long as this lives. This is the only use of
/// libnats. Safe to share between threads.
class Broker {
 public:
  /// Both are called on the broker's own thread, and must not throw.
  struct Subscription {
    std::string subject;  ///< what it sends itself does not come back
    std::function<void(const BrokerMessage&)> receive;
    std::function<void()> on_reconnect;  ///< after a time without it, in which messages were lost
  };

  /// Throws InputError if NATS refuses the credentials or fails TLS. One that is down is waited
  /// for.
  Broker(BrokerAddress address, Subscription subscription, const Log& log);
  ~Broker();

  bool is_up() const;

  /// At most once, and not at all while it is down.
  void send(const BrokerMessage& message) const;

  // JetStream. These throw BrokerError.

  /// A work queue on disk. One that exists stays as it is.
  void make_stream(const std::string& name, const std::string& subjects, Duration most_age) const;

  /// A message that is not acknowledged within `deadline` is delivered again.
  void make_consumer(const std::string& stream, const std::string& name,
                     const std::string& subjects, Duration deadline) const;

  /// An empty message, unless the stream has one with that subject.
  void store_once(const std::string& subject) const;

 private:
  struct Connection;

  std::shared_ptr<Connection> connect(const BrokerAddress::Host& host) const;
  std::shared_ptr<Connection> connect_to_any(bool is_first);
  std::shared_ptr<Connection> connection() const;
  std::shared_ptr<Connection> required_connection() const;
  void listen(const std::stop_token& stop);

  const BrokerAddress address_;
  const Subscription subscription_;
  const Log& log_;
  mutable std::mutex mutex_;
  std::shared_ptr<Connection> connection_;
  std::string last_fault_;
  std::jthread thread_;
};

}  // namespace grader::server
