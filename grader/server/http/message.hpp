#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader::server {

struct Request {
  std::string method;
  std::string path;                            ///< still percent-encoded
  std::string query;                           ///< likewise
  std::map<std::string, std::string> headers;  ///< by lower-case name; repeats are joined
  std::string body;
  std::string peer;                    ///< its address
  std::chrono::sys_seconds arrived{};  ///< in full

  /// Empty if it is absent.
  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
  std::string cookie(const std::string& name) const;
};

struct Response {
  int status = 200;
  std::string type{};
  std::string body{};
  std::vector<std::pair<std::string, std::string>> headers{};

  /// With any, it stays open as a stream of their events. The first names its owner, who can have
  /// only a few streams.
  Strings topics{};

  Response& with(const std::string& name, const std::string& value) {
    headers.emplace_back(name, value);
    return *this;
  }
  bool has(const std::string& name) const;
};

/// A request that is turned down with that status.
class HttpError : public Error {
 public:
  HttpError(int status, const Message& message, std::chrono::seconds retry_after = {})
      : Error(message), status_(status), retry_after_(retry_after) {}

  int status() const { return status_; }
  std::chrono::seconds retry_after() const { return retry_after_; }

 private:
  int status_;
  std::chrono::seconds retry_after_;
};

/// Also for what exists but is not the asker's to see.
inline HttpError not_found() {
  return {404, tr("there is no such page")};
}

/// All but letters, digits and `-._~`, so that it is one segment of a path or one value.
std::string percent_encoded(std::string_view text);

/// A `%` without two digits stays as it is.
std::string percent_decoded(std::string_view text);

}  // namespace grader::server
