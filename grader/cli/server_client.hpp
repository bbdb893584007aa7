#pragma once

// A server's API, reached through curl: that brings TLS and proxies, and `judge` loads no library
// for them.

#include "cli/invocation.hpp"
#include "reports/json_parts.hpp"

namespace grader {

/// The server did not answer, or only its proxy did.
class Unreachable : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

/// A refusal throws InputError with the server's words, and a failure JudgeError.
class ServerClient {
 public:
  /// An empty `url` means GRADER_SERVER. Throws InputError without a server or a token.
  ServerClient(const std::string& url, const Invocation& invocation);

  const std::string& url() const { return url_; }

  Json get(const std::string& path) const;

  /// Tries again for a minute, so that it outlasts a restart.
  Json get_patiently(const std::string& path) const;

  /// Only once, since what seems lost may have been stored.
  Json post(const std::string& path, const Json& body) const;

 private:
  struct Reply;
  Reply exchange(const std::string& path, const Json* body) const;

  const Invocation& invocation_;
  std::string url_;
  std::string token_;
  std::string curl_;
};

}  // namespace grader
