#include "server/identity/oidc.hpp"

#include "server/course/credentials.hpp"
#include "server/identity/jwt.hpp"
#include "support/base/display.hpp"

namespace grader::server {

void discover(ProviderClient& client, Provider& provider) {
  constexpr std::string_view well_known = "/.well-known/openid-configuration";
  std::string base = replace_all(provider.issuer, well_known, "");
  while (base.ends_with('/')) base.pop_back();
  const Provider typed{.name = provider.name, .issuer = base};
  if (!is_address_of(typed, base)) throw unfit_address(base);
  const Json found = client.ask(typed, {"GET", base + std::string(well_known)});
  provider.issuer = text_at(found, "issuer");
  if (!is_one_of(provider.issuer, {base, base + "/"})) {
    throw InputError(tr("that address names another issuer, '{}'",
                        printable_line(shorten(provider.issuer, 200))));
  }
  provider.authorization_url = text_at(found, "authorization_endpoint");
  provider.token_url = text_at(found, "token_endpoint");
  provider.keys_url = text_at(found, "jwks_uri");
  provider.userinfo_url = text_at(found, "userinfo_endpoint");
  check_published_addresses(provider, Origin::of(base).value());
  const Strings methods = texts_at(found, "token_endpoint_auth_methods_supported");
  provider.posts_secret =
      is_one_of("client_secret_post", methods) && !is_one_of("client_secret_basic", methods);
}

std::string authorization_address(const Provider& provider, const LoginAttempt& attempt,
                                  const std::string& state, const std::string& callback) {
  return with_query(provider.authorization_url,
                    {{"response_type", "code"},
                     {"scope", "openid profile email"},
                     {"client_id", provider.client_id},
                     {"redirect_uri", callback},
                     {"state", state},
                     {"nonce", attempt.nonce},
                     {"code_challenge", challenge_for(attempt.verifier)},
                     {"code_challenge_method", "S256"}});
}

Outsider redeem_code(ProviderClient& client, const Provider& provider, const LoginAttempt& attempt,
                     const std::string& code, const std::string& callback) {
  Parameters form{{"grant_type", "authorization_code"},
                  {"code", code},
                  {"redirect_uri", callback},
                  {"code_verifier", attempt.verifier}};
  Strings headers;
  if (provider.secret.empty() || provider.posts_secret) {
    form.insert(form.end(),
                {{"client_id", provider.client_id}, {"client_secret", provider.secret}});
  } else {
    headers.push_back("Authorization: Basic " + to_base64(percent_encoded(provider.client_id) +
                                                          ":" + percent_encoded(provider.secret)));
  }
  const Json tokens =
      client.ask(provider, {"POST", provider.token_url, headers, form_encoded(form)});
  Json claims = client.verified_claims(provider, text_at(tokens, "id_token"), attempt.nonce);
  const std::string subject = text_at(claims, "sub");
  // In this flow a provider may keep all but the subject out of the token.
  if (!claims.contains("email") && !provider.userinfo_url.empty()) {
    claims.erase("email_verified");
    claims.update(
        client.ask(provider, {"GET",
                              provider.userinfo_url,
                              {"Authorization: Bearer " + text_at(tokens, "access_token")}}));
  }
  const std::optional<Outsider> outsider = outsider_in(claims, subject, provider, {});
  if (!outsider || text_at(claims, "sub") != subject) throw refused_login(tr("it names no user"));
  return *outsider;
}

}  // namespace grader::server
