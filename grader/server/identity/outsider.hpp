#pragma once

// Which account a provider's user has. Each function takes place within the caller's transaction.

#include "server/course/outside_json.hpp"
#include "server/store/providers.hpp"
#include "support/base/record.hpp"

namespace grader::server {

/// A person, as a provider tells of them. Only the issuer and the subject say who they are.
struct Outsider {
  std::string issuer;
  std::string subject;
  std::string name;
  std::string email;
  bool is_email_verified = false;
  Strings logins;  ///< that a new account could have, the best first
};

void map_fields(Of<Outsider> auto& v, auto map) {
  map(v, Field{"issuer", v.issuer}, Field{"subject", v.subject}, Field{"name", v.name},
      Field{"email", v.email}, Field{"is_email_verified", v.is_email_verified},
      Field{"logins", v.logins});
}

/// From OpenID's usual claims. Empty if `subject` will not do as one.
std::optional<Outsider> outsider_in(const Json& claims, const std::string& subject,
                                    const Provider& provider, Strings logins);

/// The account that they have been connected to. Failing that, they are connected to the only
/// student who has their verified address, or else with `may_open` to a new account. That is not
/// done while some account looks like theirs, which only they can settle.
std::optional<User> account_for(Sql& sql, const Outsider& outsider, bool may_open);

/// A student's account with no password, which is connected to them.
User open_account_for(Sql& sql, const Outsider& outsider);

}  // namespace grader::server
