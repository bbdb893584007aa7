#pragma once

// OpenID Connect's authorization code flow, with PKCE.

#include "server/identity/outsider.hpp"
#include "server/identity/provider_client.hpp"

namespace grader::server {

/// What is remembered of a login while its user is at the provider.
struct LoginAttempt {
  Id provider = 0;
  std::string nonce;
  std::string verifier{};  ///< PKCE's
  std::string next{};      ///< the page that they wanted
};

void map_fields(Of<LoginAttempt> auto& v, auto map) {
  map(v, Field{"provider", v.provider}, Field{"nonce", v.nonce}, Field{"verifier", v.verifier},
      Field{"next", v.next});
}

/// Fills in its addresses from what its issuer publishes. Throws InputError and ProviderFault.
void discover(ProviderClient& client, Provider& provider);

std::string authorization_address(const Provider& provider, const LoginAttempt& attempt,
                                  const std::string& state, const std::string& callback);

/// Whom the provider gave that code to. Throws a HttpError.
Outsider redeem_code(ProviderClient& client, const Provider& provider, const LoginAttempt& attempt,
                     const std::string& code, const std::string& callback);

}  // namespace grader::server
