#pragma once

#include <memory>
#include <stop_token>

#include "server/http/message.hpp"
#include "support/base/units.hpp"

namespace grader::server {

/// Each has threads of its own, so that pages never wait behind slower work.
enum class RequestPool {
  quick,
  marks,  ///< usually quick, but after a burst a whole class's marks must be worked out again
  writing,
  password,  ///< a hash takes 64 MiB and a tenth of a second
  slow,
  workers,   ///< for workers, whom a burst of submissions must not hold up
  drafts,    ///< frequent, and no submission should wait behind them
  outgoing,  ///< they call another server, which may hang
  clients,   ///< of the execution APIs, whose bodies may be large
  waiting,   ///< they wait for a client's run
};

/// What a Listener serves. Its members are called from several threads, and do not throw.
class Application {
 public:
  /// Any request may have a body this large.
  static constexpr Bytes small_body = kibibytes(64);

  virtual ~Application() = default;

  /// It must not wait for anything.
  virtual RequestPool workload_of(const Request& request) const = 0;

  /// Asked before a larger body is read: raises `limit`, or gives a reply in place of reading it.
  virtual std::optional<Response> admit(const Request& head, Bytes& limit) = 0;

  virtual Response answer(Request& request) = 0;

  /// It must not wait either. The request may be incomplete.
  virtual Response refuse(const Request& request, const HttpError& refusal) = 0;
};

struct ListenerLimits {
  std::size_t connections = 0;
  Duration patience{};  ///< for headers; a body or a reply gets a second more for each 16 KiB
  Bytes bodies;         ///< of all the requests and replies in memory
  Duration heartbeat =
      std::chrono::seconds(20);  ///< a stream that takes nothing for so long is closed
};

/// HTTP/1.1 and server-sent events. One thread does all the reading and writing.
class Listener {
 public:
  /// Binds at once. Throws InputError if it cannot.
  Listener(const std::string& address, int port, const ListenerLimits& limits);
  ~Listener();

  int port() const;
  bool is_on_loopback() const;

  /// Until `stop`, and then until the requests in hand have their replies.
  void serve(Application& application, const std::stop_token& stop);

  // The rest are safe to call from any thread.

  /// `data` is one line.
  void publish(const std::string& topic, const std::string& event, const std::string& data);

  /// For an empty topic, all.
  void close_streams(const std::string& topic);
  std::size_t connections() const;
  std::size_t streams() const;

 private:
  std::unique_ptr<struct ListenerState> shared_;
};

/// `address` as one client: an IPv6 address stands for its whole /64.
std::string client_network(const std::string& address);
bool is_loopback(const std::string& address);

/// Whether it is `network`, which is an address or such as `10.0.0.0/8`, or lies in it. Throws
/// InputError if that is neither.
bool is_within(const std::string& address, const std::string& network);

}  // namespace grader::server
