#include "server/http/connection.hpp"

#include <boost/asio/write.hpp>
#include <boost/beast/http/error.hpp>
#include <boost/beast/http/status.hpp>

#include "support/base/display.hpp"

namespace grader::server {
namespace {

namespace beast = boost::beast::http;
using boost::system::error_code;

constexpr std::uint32_t longest_head = 16 << 10;
constexpr std::size_t most_unsent = 256 << 10;
constexpr std::size_t streams_per_owner = 8;
constexpr std::chrono::seconds keep_alive(75);

template <typename View>
std::string copy_of(View view) {
  return {view.data(), view.size()};
}

std::string head_of(const Response& response, bool keeps_alive) {
  std::string head =
      fmt::format("HTTP/1.1 {} {}\r\n", response.status,
                  copy_of(beast::obsolete_reason(beast::int_to_status(response.status))));
  if (!response.type.empty()) head += "Content-Type: " + response.type + "\r\n";
  if (response.topics.empty() && response.status != 204)
    head += fmt::format("Content-Length: {}\r\n", response.body.size());
  head += keeps_alive ? "Connection: keep-alive\r\n" : "Connection: close\r\n";
  for (const auto& [name, value] : response.headers)
    head += name + ": " + printable_line(value) + "\r\n";
  return head + "\r\n";
}

HttpError too_large(Bytes limit) {
  return {413, tr("the request is too large: the limit is {}", to_string(limit))};
}

HttpError too_busy() {
  return {503, tr("the server is busy; try again shortly"), std::chrono::seconds(5)};
}

}  // namespace

Connection::Connection(ListenerState& shared, asio::ip::tcp::socket socket)
    : shared_(shared), socket_(std::move(socket)), timer_(shared.io) {}

void Connection::start() {
  ++shared_.connections;
  error_code ignored;
  peer_ = socket_.remote_endpoint(ignored).address().to_string();
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  socket_.non_blocking(true, ignored);
  await_request(shared_.limits.patience);
}

void Connection::close() {
  if (std::exchange(state_, State::closed) == State::closed) return;
  const auto self = shared_from_this();
  set_idle(false);
  hold(0);
  for (const std::string& topic : topics_) {
    shared_.subscribers[topic].remove(self);
    if (shared_.subscribers[topic].empty()) shared_.subscribers.erase(topic);
  }
  if (!topics_.empty()) --shared_.streams;
  --shared_.connections;
  error_code ignored;
  socket_.close(ignored);
  timer_.cancel();
  if (shared_.stopping && shared_.connections == 0) shared_.io.stop();
}

void Connection::set_idle(bool is_idle) {
  auto self = shared_from_this();
  if (idle_place_) shared_.idle.erase(*idle_place_);
  idle_place_.reset();
  if (is_idle) idle_place_ = shared_.idle.insert(shared_.idle.end(), std::move(self));
}

void Connection::hold(std::int64_t body_bytes) {
  shared_.body_bytes += body_bytes - std::exchange(held_, body_bytes);
}

void Connection::make_room() {
  for (auto next = shared_.idle.begin();
       next != shared_.idle.end() && shared_.body_bytes > shared_.limits.bodies.count;) {
    const std::shared_ptr<Connection> other = *next++;
    if (other->state_ == State::replying && other->held_ > Application::small_body.count)
      other->close();
  }
}

Clock::duration Connection::time_for(std::size_t bytes) const {
  return shared_.limits.patience + std::chrono::seconds(bytes >> 14);
}

void Connection::set_deadline(Clock::time_point deadline) {
  timer_.expires_at(deadline);
  timer_.async_wait([this, self = shared_from_this()](error_code error) {
    if (error || timer_.expiry() > Clock::now() || state_ == State::handling) return;
    if (state_ == State::streaming && !std::exchange(owes_heartbeat_, true)) {
      send(":\n\n");
      if (state_ != State::closed) set_deadline(Clock::now() + shared_.limits.heartbeat);
    } else if (has_begun_ && (state_ == State::head || state_ == State::body)) {
      refuse({408, tr("the request came too slowly")});
    } else {
      close();
    }
  });
}

void Connection::await_request(Clock::duration patience) {
  state_ = State::head;
  request_ = {};
  request_.peer = peer_;
  has_begun_ = false;
  parser_.emplace();
  parser_->header_limit(longest_head);
  parser_->body_limit(UINT64_MAX);
  set_idle(true);
  set_deadline(Clock::now() + patience);
  if (unread_.empty()) {
    unread_.shrink_to_fit();
    receive();
  } else {
    take("");
  }
}

void Connection::receive() {
  if (std::exchange(is_receiving_, true)) return;
  // It waits without a buffer, so that an idle connection costs little.
  socket_.async_wait(
      asio::ip::tcp::socket::wait_read, [this, self = shared_from_this()](error_code error) {
        is_receiving_ = false;
        if (state_ == State::closed || state_ == State::handling || state_ == State::replying)
          return;
        const std::size_t count =
            error ? 0 : socket_.read_some(asio::buffer(shared_.buffer), error);
        if (error && error != asio::error::would_block) {
          close();
        } else if (error || state_ == State::streaming || state_ == State::draining) {
          receive();
        } else {
          take({shared_.buffer.data(), count});
        }
      });
}

void Connection::take(std::string_view bytes) {
  unread_.append(bytes);
  if (!std::exchange(has_begun_, true)) set_deadline(Clock::now() + shared_.limits.patience);
  if (state_ == State::body) set_idle(true);
  parse();
}

void Connection::parse() {
  error_code error;
  std::size_t used = 0;
  while (!error && used < unread_.size() && !parser_->is_done() &&
         !(state_ == State::head && parser_->is_header_done())) {
    used += parser_->put(asio::buffer(unread_.data() + used, unread_.size() - used), error);
  }
  unread_.erase(0, used);
  hold(std::ssize(parser_->get().body()));
  make_room();
  if (error == beast::error::body_limit) {
    refuse(too_large(body_limit_));
  } else if (error == beast::error::header_limit ||
             (error == beast::error::need_more && unread_.size() > longest_head)) {
    refuse({431, tr("the request's headers are too large")});
  } else if (error && error != beast::error::need_more) {
    refuse({400, tr("the request is not HTTP: {}", error.message())});
  } else if (state_ == State::head && parser_->is_header_done()) {
    begin_body();
  } else if (parser_->is_done()) {
    handle();
  } else if (held_ > Application::small_body.count &&
             shared_.body_bytes > shared_.limits.bodies.count) {
    refuse(too_busy());
  } else {
    if (state_ == State::body) set_deadline(body_start_ + time_for(parser_->get().body().size()));
    receive();
  }
}

void Connection::begin_body() {
  const auto& head = parser_->get();
  const std::string target = copy_of(head.target());
  request_.method = copy_of(head.method_string());
  request_.path = target.substr(0, target.find('?'));
  request_.query = target.substr(std::min(request_.path.size() + 1, target.size()));
  for (const auto& field : head) {
    const std::string name = lower_case(copy_of(field.name_string()));
    std::string& value = request_.headers[name];
    value += (value.empty() ? "" : (name == "cookie" ? "; " : ", ")) + copy_of(field.value());
  }
  // A proxy might see another request in what follows.
  if (request_.headers.contains("transfer-encoding") &&
      (!parser_->chunked() || request_.headers.contains("content-length"))) {
    refuse({400, tr("the body's length is unclear")});
    return;
  }
  if (!parser_->chunked() &&
      std::cmp_less_equal(parser_->content_length().value_or(0), Application::small_body.count)) {
    read_body(Application::small_body);
    return;
  }
  run_as(RequestPool::quick, [this]() -> std::function<void()> {
    Bytes limit = Application::small_body;
    const std::optional<Response> instead = shared_.application->admit(request_, limit);
    if (!instead) return [this, limit] { read_body(limit); };
    return [this, instead] {
      keeps_alive_ = false;
      reply(*instead);
    };
  });
}

void Connection::read_body(Bytes limit) {
  state_ = State::body;
  body_limit_ = limit;
  body_start_ = Clock::now();
  if (std::cmp_greater(parser_->content_length().value_or(0), limit.count)) {
    refuse(too_large(limit));
    return;
  }
  parser_->body_limit(static_cast<std::uint64_t>(limit.count));
  set_idle(true);
  if (!parser_->is_done() && lower_case(request_.header("expect")) == "100-continue")
    send("HTTP/1.1 100 Continue\r\n\r\n");
  parse();
}

void Connection::handle() {
  keeps_alive_ = parser_->keep_alive();
  request_.body = std::move(parser_->get().body());
  request_.arrived = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  run_as(shared_.application->workload_of(request_), [this]() -> std::function<void()> {
    return [this, response = shared_.application->answer(request_)] { reply(response); };
  });
}

void Connection::run_as(RequestPool workload, std::function<std::function<void()>()> task) {
  ListenerState::Pool& pool =
      *std::ranges::find(shared_.pools, workload, &ListenerState::Pool::workload);
  if (pool.waiting >= pool.most_waiting) {
    refuse(too_busy());
    return;
  }
  ++pool.waiting;
  state_ = State::handling;
  set_idle(false);
  asio::post(pool.threads,
             [this, &pool, self = shared_from_this(), task = std::move(task)]() mutable {
               asio::post(shared_.io, [this, &pool, self = std::move(self), then = task()] {
                 --pool.waiting;
                 if (state_ != State::closed) then();
               });
             });
}

void Connection::refuse(const HttpError& refusal) {
  keeps_alive_ = false;
  reply(shared_.application->refuse(request_, refusal));
}

void Connection::reply(const Response& response) {
  const bool has_body = request_.method != "HEAD";
  keeps_alive_ = keeps_alive_ && response.topics.empty() && !shared_.stopping;
  parser_.reset();
  std::string().swap(request_.body);
  set_idle(false);
  hold(std::ssize(response.body));
  make_room();
  state_ = State::replying;
  const bool streams = !response.topics.empty() && has_body && !shared_.stopping;
  set_idle(!streams && !shared_.stopping);
  if (streams) subscribe(response.topics);
  set_deadline(Clock::now() +
               (streams ? shared_.limits.heartbeat : time_for(response.body.size())));
  unsent_ += head_of(response, keeps_alive_);
  if (has_body) unsent_ += response.body;
  flush();
}

void Connection::subscribe(const Strings& topics) {
  state_ = State::streaming;
  topics_ = topics;
  ++shared_.streams;
  for (const std::string& topic : topics) shared_.subscribers[topic].push_back(shared_from_this());
  const auto& owned = shared_.subscribers[topics.front()];
  if (owned.size() > streams_per_owner) owned.front()->close();
  receive();  // to notice the client leaving
}

void Connection::send(std::string_view text) {
  unsent_.append(text);
  if (unsent_.size() > most_unsent) {
    close();
  } else {
    flush();
  }
}

void Connection::flush() {
  if (!sending_.empty() || state_ == State::closed) return;
  sending_.swap(unsent_);
  asio::async_write(socket_, asio::buffer(sending_),
                    [this, self = shared_from_this()](error_code error, std::size_t /*count*/) {
                      std::string().swap(sending_);
                      owes_heartbeat_ = false;
                      if (error) {
                        close();
                      } else if (!unsent_.empty()) {
                        flush();
                      } else if (state_ == State::replying) {
                        after_reply();
                      }
                    });
}

void Connection::after_reply() {
  hold(0);
  if (shared_.stopping) {
    close();
  } else if (keeps_alive_) {
    await_request(keep_alive);
  } else {
    // Closing with bytes unread would reset the connection, and the client might lose the reply.
    state_ = State::draining;
    error_code ignored;
    socket_.shutdown(asio::ip::tcp::socket::shutdown_send, ignored);
    set_deadline(Clock::now() + shared_.limits.patience);
    receive();
  }
}

}  // namespace grader::server
