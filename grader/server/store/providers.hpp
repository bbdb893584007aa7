#pragma once

// Those who vouch for users: learning platforms, and providers of single sign-on.

#include "server/store/users.hpp"

namespace grader::server {

enum class Protocol { oidc, lti };

inline NameTable<Protocol> name_table(Protocol) {
  return {{Protocol::oidc, "oidc"}, {Protocol::lti, "lti"}};
}

struct Provider {
  Id id = 0;  ///< 0 for a new one
  Protocol protocol = Protocol::oidc;
  std::string name{};
  std::string issuer{};
  std::string client_id{};
  std::string authorization_url{};
  std::string token_url{};
  std::string keys_url{};
  bool trusts_addresses = false;  ///< its e-mail addresses count as verified

  // Of OpenID Connect:
  std::string secret{};
  bool posts_secret = false;  ///< in the form, and not in a header
  std::string userinfo_url{};
  bool makes_accounts = false;

  // Of LTI:
  Strings deployments{};  ///< empty for any
  Strings other_origins{};
  std::string token_audience{};  ///< if it is not `token_url`

  void read(Row& row);
};

std::vector<Provider> all_providers(Sql& sql);
std::optional<Provider> find_provider(Sql& sql, Id id);
Id save_provider(Sql& sql, const Provider& provider);

/// With its courses. The accounts stay, and so do their identities.
void remove_provider(Sql& sql, Id id);

std::optional<User> user_known_as(Sql& sql, const std::string& issuer, const std::string& subject);
void add_identity(Sql& sql, const std::string& issuer, const std::string& subject, Id user);
Strings issuers_of(Sql& sql, Id user);
std::vector<Id> users_with_identities(Sql& sql);

void remove_identities(Sql& sql, Id user);

/// Those with an identifier of that value, in any case, and of that kind if one is named.
std::vector<Id> holders_of(Sql& sql, const std::string& value, std::optional<IdKind> kind = {});

// A ticket holds a payload for whoever knows its secret, until it expires.

void add_ticket(Sql& sql, const std::string& secret, const std::string& payload, Seconds life);
std::optional<std::string> find_ticket(Sql& sql, const std::string& secret);

/// False if it has gone already.
bool spend_ticket(Sql& sql, const std::string& secret);

}  // namespace grader::server
