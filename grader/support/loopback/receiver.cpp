#include "support/loopback/receiver.hpp"

// Boost 1.74's Asio forgets to include this.
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using boost::system::error_code;
using Request = http::request<http::string_body>;

constexpr std::chrono::seconds longest_request(10);
constexpr long most_connections = 32;

struct Refusal {
  const char* status;
  Message why;
};

/// A browser names the page or the extension that a request comes from in `Origin`. A page that
/// has pointed its own name at this machine shows in `Host`. And a page cannot send JSON to another
/// site without asking first, which is never granted.
std::optional<Refusal> refusal_of(const Request& request) {
  const auto header = [&](http::field name) { return lower_case(std::string(request[name])); };
  const std::string origin = header(http::field::origin);
  const std::string host = header(http::field::host);
  const bool is_extension = origin.starts_with("chrome-extension://") ||
                            origin.starts_with("moz-extension://") ||
                            origin.starts_with("safari-web-extension://");
  if ((request.count(http::field::origin) > 0 && !is_extension) ||
      !is_one_of(host.substr(0, host.rfind(':')), {"localhost", "127.0.0.1"}))
    return Refusal{"403 Forbidden", tr("it came from a web page")};
  if (request.method() != http::verb::post)
    return Refusal{"405 Method Not Allowed", tr("it is not a POST")};
  if (!header(http::field::content_type).starts_with("application/json"))
    return Refusal{"415 Unsupported Media Type", tr("its Content-Type is not application/json")};
  return std::nullopt;
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, std::shared_ptr<const PostHandlers> handlers)
      : socket_(std::move(socket)),
        deadline_(socket_.get_executor()),
        handlers_(std::move(handlers)) {}

  void start(std::size_t longest_body) {
    parser_.body_limit(longest_body);
    deadline_.expires_after(longest_request);
    deadline_.async_wait([weak = weak_from_this()](error_code /*error*/) {
      if (const auto self = weak.lock()) self->socket_.close();
    });
    http::async_read(socket_, buffer_, parser_,
                     [self = shared_from_this()](error_code error, std::size_t /*size*/) {
                       if (error == http::error::body_limit)
                         self->reply(Refusal{"413 Content Too Large", tr("it is too large")});
                       if (!error) self->reply(self->handle(self->parser_.get()));
                     });
  }

 private:
  std::optional<Refusal> handle(const Request& request) const {
    if (auto refusal = refusal_of(request)) return refusal;
    try {
      handlers_->on_post(request.body());
      return std::nullopt;
    } catch (const InputError& error) {
      return Refusal{"400 Bad Request", error.message()};
    }
  }

  /// A reply is so short that writing it cannot wait.
  void reply(const std::optional<Refusal>& refusal) {
    if (refusal) handlers_->on_refusal(refusal->why);
    const std::string text =
        fmt::format("HTTP/1.1 {}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
                    refusal ? refusal->status : "200 OK");
    error_code ignored;
    boost::asio::write(socket_, boost::asio::buffer(text), ignored);
  }

  tcp::socket socket_;
  boost::asio::steady_timer deadline_;
  std::shared_ptr<const PostHandlers> handlers_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
};

/// Each connection holds a copy of `handlers`, which so counts them.
void accept_next(tcp::acceptor& acceptor, std::size_t longest_body,
                 const std::shared_ptr<const PostHandlers>& handlers) {
  acceptor.async_accept([&acceptor, longest_body, &handlers](error_code error, tcp::socket socket) {
    if (!error && handlers.use_count() <= most_connections)
      std::make_shared<Connection>(std::move(socket), handlers)->start(longest_body);
    accept_next(acceptor, longest_body, handlers);
  });
}

}  // namespace

void receive_posts(int port, std::size_t longest_body, const PostHandlers& handlers,
                   const std::stop_token& stop) {
  boost::asio::io_context context;
  std::optional<tcp::acceptor> acceptor;
  try {
    acceptor.emplace(context, tcp::endpoint(boost::asio::ip::address_v4::loopback(),
                                            static_cast<unsigned short>(port)));
  } catch (const boost::system::system_error& error) {
    throw InputError(tr("cannot listen on port {}: {}; choose another with --port", port,
                        error.code().message()));
  }
  const auto shared = std::make_shared<const PostHandlers>(handlers);
  accept_next(*acceptor, longest_body, shared);
  handlers.on_ready(acceptor->local_endpoint().port());
  const std::stop_callback on_stop(stop, [&] { context.stop(); });
  context.run();
}

}  // namespace grader
