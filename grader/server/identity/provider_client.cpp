#include "server/identity/provider_client.hpp"

#include "server/course/credentials.hpp"
#include "server/identity/jwt.hpp"
#include "server/store/settings.hpp"
#include "support/base/display.hpp"

namespace grader::server {
namespace {

/// A key that its provider has withdrawn is trusted for no longer than this.
constexpr std::chrono::minutes life_of_keys(10);
constexpr double clock_leeway = 60;

Strings addresses_of(const Provider& provider) {
  Strings urls{provider.issuer, provider.authorization_url, provider.token_url, provider.keys_url,
               provider.userinfo_url};
  urls.insert(urls.end(), provider.other_origins.begin(), provider.other_origins.end());
  std::erase(urls, "");
  return urls;
}

std::string excerpt_of(std::string_view text) {
  return printable_line(shorten(trim(text), 200));
}

void check_times(const Json& claims) {
  const auto time = static_cast<double>(now().time_since_epoch().count());
  const auto is_ahead = [&](const char* name) {
    return member_of(claims, name).is_number() && claims[name].get<double>() > time + clock_leeway;
  };
  const Json& end = member_of(claims, "exp");
  if (!end.is_number() || end.get<double>() < time - clock_leeway)
    throw refused_login(tr("its token has expired"));
  if (!member_of(claims, "iat").is_number() || is_ahead("iat") || is_ahead("nbf"))
    throw refused_login(tr("its token is not valid yet; check the clocks of both servers"));
}

}  // namespace

HttpError refused_login(const Message& why) {
  return {403, tr("the login is refused, because {}", why)};
}

std::vector<Origin> origins_of(const Provider& provider) {
  std::vector<Origin> origins;
  for (const std::string& url : addresses_of(provider)) {
    const std::optional<Origin> origin = Origin::of(url);
    if (origin && origin->is_private() && std::ranges::count(origins, *origin) == 0)
      origins.push_back(*origin);
  }
  return origins;
}

std::string origins_text(const Provider& provider) {
  Strings texts;
  for (const Origin& origin : origins_of(provider)) texts.push_back(origin.text());
  return join(texts, " ");
}

bool is_address_of(const Provider& provider, const std::string& url) {
  const std::optional<Origin> origin = Origin::of(url);
  return origin && std::ranges::count(origins_of(provider), *origin) > 0;
}

void check_published_addresses(const Provider& provider, const Origin& publisher) {
  for (const std::string& url : addresses_of(provider)) {
    if (publisher.scheme == "https" && !url.starts_with("https://")) throw unfit_address(url);
  }
}

InputError unfit_address(const std::string& url) {
  return InputError(tr("'{}' must be an address that starts with https://", excerpt_of(url)));
}

Id register_provider(Sql& sql, Provider provider) {
  provider.name = clean_name(provider.name);
  for (const std::string& needed : {provider.issuer, provider.client_id, provider.authorization_url,
                                    provider.token_url, provider.keys_url}) {
    if (needed.empty() || printable_line(needed) != needed)
      throw InputError(
          tr("its issuer, its client ID, and its addresses for logins, tokens and keys are all "
             "needed"));
  }
  for (const std::string& url : addresses_of(provider)) {
    if (!is_address_of(provider, url)) throw unfit_address(url);
  }
  for (const Provider& other : all_providers(sql)) {
    if (other.id == provider.id || other.issuer != provider.issuer) continue;
    // It could otherwise log in as any of the other's users.
    if (Origin::of(other.keys_url) != Origin::of(provider.keys_url))
      throw InputError(
          tr("'{}' has the same issuer, but its keys are on another host", other.name));
    if (other.protocol == provider.protocol && other.client_id == provider.client_id)
      throw InputError(tr("'{}' has the same issuer and client ID", other.name));
  }
  if (provider.protocol == Protocol::lti && setting(sql, "signing key").empty())
    set_setting(sql, "signing key", new_signing_key());
  return save_provider(sql, provider);
}

HttpReply ProviderClient::call(const Provider& provider, const HttpCall& call,
                               const std::stop_token& stop) {
  if (!is_address_of(provider, call.url)) {
    throw ProviderFault(
        tr("{} is not among the registered addresses of {}", excerpt_of(call.url), provider.name),
        403);
  }
  HttpReply reply;
  try {
    reply = http_.send(call, stop);
  } catch (const NoReply& error) {
    throw ProviderFault(tr("{} does not answer: {}", provider.name, error.message()), 0);
  }
  if (reply.is_success()) return reply;
  // That is how Canvas says 429.
  const bool is_throttled = reply.status == 403 && contains(reply.body, "Rate Limit Exceeded");
  const std::string said = excerpt_of(reply.body);
  throw ProviderFault(said.empty()
                          ? tr("{} answered with status {}", provider.name, reply.status)
                          : tr("{} answered with status {}: {}", provider.name, reply.status, said),
                      is_throttled ? 429 : reply.status, reply.retry_after);
}

Json json_from(const Provider& provider, const HttpReply& reply, int most_parts) {
  try {
    return parse_object(reply.body, most_parts);
  } catch (const InputError& error) {
    throw ProviderFault(tr("{} gave a faulty answer: {}", provider.name, error.message()), 502);
  }
}

Json ProviderClient::ask(const Provider& provider, HttpCall call, const std::stop_token& stop) {
  call.headers.emplace_back("Accept: application/json");
  return json_from(provider, this->call(provider, call, stop));
}

std::optional<Json> ProviderClient::signed_claims(const Provider& provider,
                                                  const std::string& token) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const KeySet> known = keys_[provider.keys_url];
  lock.unlock();
  if (known && Clock::now() < known->expires) {
    // If none of them has signed it, the provider may have a new key.
    std::optional<Json> claims = claims_signed_by(token, known->keys);
    if (claims || refetches_.take(provider.keys_url) > Seconds(0)) return claims;
  }
  known = std::make_shared<const KeySet>(
      KeySet{ask(provider, {"GET", provider.keys_url}), Clock::now() + life_of_keys});
  lock.lock();
  keys_[provider.keys_url] = known;
  lock.unlock();
  return claims_signed_by(token, known->keys);
}

Json ProviderClient::verified_claims(const Provider& provider, const std::string& token,
                                     const std::string& nonce) {
  const std::optional<TokenHeader> header = header_of(token);
  if (!header) throw refused_login(tr("it brought no signed token"));
  if (!is_safe_algorithm(header->algorithm))
    throw refused_login(tr("its token has the algorithm '{}'", excerpt_of(header->algorithm)));
  const std::optional<Json> signed_ones = signed_claims(provider, token);
  if (!signed_ones) throw refused_login(tr("its token has a wrong signature"));
  const Json& claims = *signed_ones;
  if (text_at(claims, "iss") != provider.issuer)
    throw refused_login(tr("its token has another issuer"));
  const Strings audience = texts_at(claims, "aud");
  const bool names_party = claims.contains("azp") || audience.size() > 1;
  if (!is_one_of(provider.client_id, audience) ||
      (names_party && text_at(claims, "azp") != provider.client_id))
    throw refused_login(tr("its token is for another audience"));
  check_times(claims);
  if (!is_same_secret(text_at(claims, "nonce"), nonce))
    throw refused_login(tr("its token was made for another login"));
  return claims;
}

}  // namespace grader::server
