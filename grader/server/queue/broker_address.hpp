#pragma once

#include "support/base/text.hpp"

namespace grader::server {

/// Where NATS is, and how to be let in.
struct BrokerAddress {
  /// `nats://` or `tls://`, perhaps `USER:PASSWORD@` or `TOKEN@`, hosts separated by commas, and
  /// perhaps `?ca=FILE&cert=FILE&key=FILE&creds=FILE`. Throws InputError, which quotes none of it.
  static BrokerAddress parse(std::string_view url);

  struct Host {
    std::string name;  ///< without the brackets of an IPv6 address
    std::string url;   ///< it holds no secret
  };

  std::vector<Host> hosts;
  bool is_secure = false;
  std::string user;  ///< a token, if there is no password
  std::string password;
  std::string ca;
  std::string cert;
  std::string key;
  std::string creds;
};

}  // namespace grader::server
