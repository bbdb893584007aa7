#pragma once

#include <functional>

#include "server/http/throttle.hpp"

namespace grader::server {

/// Limits wrong guesses at passwords and codes. A class often shares one address, so an address
/// that has failed too often is not shut out: each account then gets a single try from it.
class LoginGuard {
 public:
  /// In ten minutes, an account may fail that often from one address and ten times as often in all.
  explicit LoginGuard(int failures);

  /// Returns what `is_right` does, or throws a HttpError without asking it. It is told whether the
  /// address has failed too often.
  bool attempt(const std::string& account, const std::string& address,
               const std::function<bool(bool is_suspect)>& is_right);

 private:
  Throttle pairs_;
  Throttle accounts_;
  Throttle addresses_;
  Throttle last_chances_;
};

}  // namespace grader::server
