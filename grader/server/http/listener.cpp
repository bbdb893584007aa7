#include "server/http/listener.hpp"

#include <fcntl.h>

#include "server/http/connection.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

using asio::ip::tcp;

void accept_next(ListenerState& shared) {
  shared.acceptor.async_accept([&shared](boost::system::error_code error, tcp::socket socket) {
    if (shared.stopping) return;
    const bool is_full = error || shared.connections >= shared.limits.connections;
    if (is_full && !shared.idle.empty()) shared.idle.front()->close();
    if (error) {  // such as running out of descriptors
      shared.pause.expires_after(std::chrono::milliseconds(50));
      shared.pause.async_wait([&shared](boost::system::error_code cancelled) {
        if (!cancelled) accept_next(shared);
      });
      return;
    }
    if (shared.connections < shared.limits.connections) {
      fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
      std::make_shared<Connection>(shared, std::move(socket))->start();
    }
    accept_next(shared);
  });
}

void close_all_streams(ListenerState& shared) {
  while (!shared.subscribers.empty()) shared.subscribers.begin()->second.front()->close();
}

void begin_stopping(ListenerState& shared) {
  shared.stopping = true;
  boost::system::error_code ignored;
  shared.acceptor.close(ignored);
  while (!shared.idle.empty()) shared.idle.front()->close();
  close_all_streams(shared);
  shared.pause.expires_after(std::chrono::seconds(shared.connections == 0 ? 0 : 2));
  shared.pause.async_wait([&shared](boost::system::error_code /*error*/) { shared.io.stop(); });
}

template <typename Visit>
void for_subscribers(ListenerState& shared, const std::string& topic, const Visit& visit) {
  asio::post(shared.io, [&shared, topic, visit] {
    if (!shared.subscribers.contains(topic)) return;
    const auto streams = shared.subscribers.at(topic);  // a visit may close one
    for (const auto& stream : streams) visit(*stream);
  });
}

std::optional<asio::ip::address> address_in(const std::string& text) {
  boost::system::error_code error;
  const asio::ip::address address = asio::ip::make_address(text, error);
  if (error) return std::nullopt;
  if (address.is_v6() && address.to_v6().is_v4_mapped())
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
  return address;
}

}  // namespace

Listener::Listener(const std::string& address, int port, const ListenerLimits& limits)
    : shared_(std::make_unique<ListenerState>(limits)) {
  const auto place = address_in(address == "localhost" ? "127.0.0.1" : address);
  if (!place) {
    throw InputError(
        tr("--listen takes an address such as 127.0.0.1, 0.0.0.0 or ::, not '{}'", address));
  }
  const tcp::endpoint endpoint(*place, static_cast<std::uint16_t>(port));
  try {
    shared_->acceptor.open(endpoint.protocol());
    fcntl(shared_->acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    shared_->acceptor.set_option(tcp::acceptor::reuse_address(true));
    shared_->acceptor.bind(endpoint);
    shared_->acceptor.listen();
  } catch (const boost::system::system_error& error) {
    throw InputError(tr("cannot listen on port {} of {}: {}; choose another with --port", port,
                        address, error.code().message()));
  }
}

Listener::~Listener() = default;

int Listener::port() const {
  return shared_->acceptor.local_endpoint().port();
}

bool Listener::is_on_loopback() const {
  return shared_->acceptor.local_endpoint().address().is_loopback();
}

void Listener::serve(Application& application, const std::stop_token& stop) {
  ListenerState& shared = *shared_;
  shared.application = &application;
  accept_next(shared);
  const std::stop_callback stopper(stop,
                                   [&] { asio::post(shared.io, [&] { begin_stopping(shared); }); });
  const auto busy = asio::make_work_guard(shared.io);
  shared.io.run();
  for (ListenerState::Pool& pool : shared.pools) pool.threads.stop();
  for (ListenerState::Pool& pool : shared.pools) pool.threads.join();
}

void Listener::publish(const std::string& topic, const std::string& event,
                       const std::string& data) {
  for_subscribers(*shared_, topic,
                  [text = fmt::format("event: {}\ndata: {}\n\n", event, data)](Connection& stream) {
                    stream.send(text);
                  });
}

void Listener::close_streams(const std::string& topic) {
  if (topic.empty()) return asio::post(shared_->io, [this] { close_all_streams(*shared_); });
  for_subscribers(*shared_, topic, [](Connection& stream) { stream.close(); });
}

std::size_t Listener::connections() const {
  return shared_->connections;
}

std::size_t Listener::streams() const {
  return shared_->streams;
}

std::string client_network(const std::string& address) {
  const auto parsed = address_in(address);
  if (!parsed || parsed->is_v4()) return parsed ? parsed->to_string() : "unknown";
  auto bytes = parsed->to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return asio::ip::make_address_v6(bytes).to_string();
}

bool is_loopback(const std::string& address) {
  const auto parsed = address_in(address);
  return parsed && parsed->is_loopback();
}

bool is_within(const std::string& address, const std::string& network) {
  const std::size_t slash = std::min(network.find('/'), network.size());
  const auto base = address_in(network.substr(0, slash));
  const int width = base && base->is_v4() ? 32 : 128;
  const std::string length =
      slash == network.size() ? std::to_string(width) : network.substr(slash + 1);
  if (!base || !is_digits(length) || length.size() > 3 || std::stoi(length) > width) {
    throw InputError(tr("'{}' is neither an address nor a network such as 10.0.0.0/8", network));
  }
  const auto own = address_in(address);
  if (!own || own->is_v4() != base->is_v4()) return false;
  const auto bytes_of = [](const asio::ip::address& one) {
    return (one.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, one.to_v4()) : one.to_v6())
        .to_bytes();
  };
  const auto [left, right] = std::pair(bytes_of(*own), bytes_of(*base));
  for (int bit = 0; bit < 128 - width + std::stoi(length); ++bit) {
    if (((left.at(bit / 8) ^ right.at(bit / 8)) & (0x80 >> bit % 8)) != 0) return false;
  }
  return true;
}

}  // namespace grader::server
