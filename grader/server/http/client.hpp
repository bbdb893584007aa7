#pragma once

#include <memory>
#include <mutex>
#include <stop_token>

#include "server/http/message.hpp"
#include "support/base/units.hpp"

namespace grader::server {

/// A request to another server.
struct HttpCall {
  std::string method;
  std::string url;
  Strings headers{};
  std::string body{};
  std::chrono::seconds patience{10};
  bool may_trickle = false;  ///< then `patience` is for each silence, and not for the whole
  Bytes longest_reply = mebibytes(8);
};

struct HttpReply {
  int status = 0;
  std::string body;
  std::string links;  ///< its `Link` headers
  std::chrono::seconds retry_after{};

  bool is_success() const { return status / 100 == 2; }
};

/// No whole reply came.
class NoReply : public Error {
 public:
  NoReply(const std::string& why, bool is_untrusted)
      : Error(verbatim(why)), is_untrusted_(is_untrusted) {}

  /// Whether the cause was the other side's certificate.
  bool is_untrusted() const { return is_untrusted_; }

 private:
  bool is_untrusted_;
};

/// It calls only the address that it is given: it follows no redirect, and uses no proxy. Safe to
/// share between threads.
class HttpClient {
 public:
  HttpClient();

  /// Throws NoReply, which it also does soon after `stop`.
  HttpReply send(const HttpCall& call, const std::stop_token& stop = {});

 private:
  using Handle = std::unique_ptr<void, void (*)(void*)>;

  Handle borrow();

  std::mutex mutex_;
  std::vector<Handle> idle_;  ///< each keeps its connections open
};

/// Where a URL leads, as the client itself reads it.
struct Origin {
  std::string scheme;
  std::string host;
  std::string port;

  /// Empty unless it is a plain `http` or `https` URL, with no user's name.
  static std::optional<Origin> of(const std::string& url);

  /// Such as `https://example.edu`.
  std::string text() const;

  /// Whether nobody on the network can read what is sent there.
  bool is_private() const;
  bool operator==(const Origin&) const = default;
};

using Parameters = std::vector<std::pair<std::string, std::string>>;

/// As a query or a form's body, without those that are empty.
std::string form_encoded(const Parameters& parameters);
std::string with_query(const std::string& url, const Parameters& parameters);

/// The target of the first link with `rel="next"`, or empty.
std::string next_link(std::string_view links);

}  // namespace grader::server
