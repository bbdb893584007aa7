#pragma once

// Shared by the two files that use Asio, and too heavy for any other.

#include <array>
#include <atomic>
#include <list>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/http/listener.hpp"
#include "support/base/deadline.hpp"

namespace grader::server {

namespace asio = boost::asio;

class Connection;

/// What the connections of one Listener share. Only its own thread touches what is not atomic.
struct ListenerState {
  struct Pool {
    Pool(RequestPool served, std::size_t count, std::size_t room)
        : workload(served), threads(count), most_waiting(room) {}
    RequestPool workload;
    asio::thread_pool threads;
    std::size_t most_waiting;
    std::size_t waiting = 0;
  };

  explicit ListenerState(const ListenerLimits& given) : limits(given) {}

  ListenerLimits limits;
  Application* application = nullptr;
  bool stopping = false;
  std::int64_t body_bytes = 0;
  std::array<char, 1 << 16> buffer{};
  std::atomic<std::size_t> connections = 0;
  std::atomic<std::size_t> streams = 0;
  asio::io_context io{1};
  asio::ip::tcp::acceptor acceptor{io};
  asio::steady_timer pause{io};

  /// Those that wait for their client, the longest silent first. They make room for new ones.
  std::list<std::shared_ptr<Connection>> idle;
  std::map<std::string, std::list<std::shared_ptr<Connection>>> subscribers;
  std::array<Pool, 10> pools{{{RequestPool::quick, 4, SIZE_MAX},
                              {RequestPool::marks, 3, SIZE_MAX},
                              {RequestPool::writing, 2, SIZE_MAX},
                              {RequestPool::password, 2, 400},
                              {RequestPool::slow, 2, 20},
                              {RequestPool::workers, 6, SIZE_MAX},
                              {RequestPool::drafts, 2, SIZE_MAX},
                              {RequestPool::outgoing, 16, 2000},
                              {RequestPool::clients, 3, 1000},
                              {RequestPool::waiting, 32, 400}}};
};

/// One client's requests, one after another.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(ListenerState& shared, asio::ip::tcp::socket socket);

  void start();
  void close();

  /// On a stream. One whose client has fallen far behind is closed.
  void send(std::string_view text);

 private:
  using Parser = boost::beast::http::request_parser<boost::beast::http::string_body>;
  enum class State { head, body, handling, replying, streaming, draining, closed };

  void await_request(Clock::duration patience);
  void receive();
  void take(std::string_view bytes);
  void parse();
  void begin_body();
  void read_body(Bytes limit);
  void handle();
  void refuse(const HttpError& refusal);
  void reply(const Response& response);
  void subscribe(const Strings& topics);
  void flush();
  void after_reply();
  void set_deadline(Clock::time_point deadline);
  void set_idle(bool is_idle);
  void hold(std::int64_t body_bytes);

  /// Closes those that have been slowest to take a large reply, while too much is held.
  void make_room();
  Clock::duration time_for(std::size_t bytes) const;

  /// Runs `task` on that workload's threads, and then what it returns on the listener's own.
  void run_as(RequestPool workload, std::function<std::function<void()>()> task);

  ListenerState& shared_;
  asio::ip::tcp::socket socket_;
  asio::steady_timer timer_;
  std::string peer_;
  State state_ = State::head;
  std::optional<std::list<std::shared_ptr<Connection>>::iterator> idle_place_;
  std::optional<Parser> parser_;
  std::string unread_;
  Request request_;
  bool owes_heartbeat_ = false;  ///< no write has ended since the last one
  bool has_begun_ = false;
  bool is_receiving_ = false;
  bool keeps_alive_ = false;
  Clock::time_point body_start_;
  Bytes body_limit_;
  std::int64_t held_ = 0;
  std::string sending_;
  std::string unsent_;
  Strings topics_;
};

}  // namespace grader::server
