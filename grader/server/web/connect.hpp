#pragma once

// Logging in someone for whom a provider has vouched.

#include "server/identity/oidc.hpp"
#include "server/web/request_context.hpp"

namespace grader::server {

struct Arrival {
  Outsider person;
  Id provider = 0;
  std::string next;            ///< the page that they are to see
  bool may_open = false;       ///< they may have a new account
  std::optional<Id> course{};  ///< of a platform
  bool is_learner = false;     ///< in that
  bool is_optional = false;    ///< `next` needs no account
};

/// Logs them in, or else leads to the page on which they say which account is theirs.
Response welcome_arrival(RequestContext& context, const Arrival& arrival);

/// The login that `state` names, and its provider. It works once. Throws a HttpError.
std::pair<LoginAttempt, Provider> resume_login(RequestContext& context, Protocol protocol,
                                               const std::string& state);

/// Throws a HttpError if the provider says that it has turned the login down.
void check_provider_error(const Provider& provider, const Form& reply);

}  // namespace grader::server
