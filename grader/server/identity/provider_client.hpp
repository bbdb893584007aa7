#pragma once

#include "server/course/outside_json.hpp"
#include "server/http/client.hpp"
#include "server/http/throttle.hpp"
#include "server/store/providers.hpp"

namespace grader::server {

/// A provider did not do what it was asked.
class ProviderFault : public HttpError {
 public:
  /// `reply_status` is 0 if it gave none.
  ProviderFault(const Message& message, int reply_status, Seconds wait = {})
      : HttpError(502, message, wait), reply_status_(reply_status) {}

  int reply_status() const { return reply_status_; }

 private:
  int reply_status_;
};

/// Those of all its registered addresses.
std::vector<Origin> origins_of(const Provider& provider);
std::string origins_text(const Provider& provider);  ///< between spaces
bool is_address_of(const Provider& provider, const std::string& url);

InputError unfit_address(const std::string& url);

/// Throws InputError if another machine has named an address on this one.
void check_published_addresses(const Provider& provider, const Origin& publisher);

/// Throws InputError unless it is complete, its addresses are private, and it claims no issuer
/// whose keys are elsewhere.
Id register_provider(Sql& sql, Provider provider);

/// Every call to a provider goes through this. Safe to share between threads.
class ProviderClient {
 public:
  /// Throws ProviderFault unless the address is the provider's, and the reply is a success.
  HttpReply call(const Provider& provider, const HttpCall& call, const std::stop_token& stop = {});

  /// Likewise, and the reply must be a JSON object.
  Json ask(const Provider& provider, HttpCall call, const std::stop_token& stop = {});

  /// The claims of an ID token that the provider has made for this server and this login, and that
  /// has not expired. Throws a HttpError that says what is wrong with it.
  Json verified_claims(const Provider& provider, const std::string& token,
                       const std::string& nonce);

 private:
  struct KeySet {
    Json keys;
    Clock::time_point expires;
  };

  std::optional<Json> signed_claims(const Provider& provider, const std::string& token);

  HttpClient http_;
  Throttle refetches_{30, Seconds(60)};
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const KeySet>> keys_;  ///< by their address
};

/// Throws ProviderFault unless it is a JSON object.
Json json_from(const Provider& provider, const HttpReply& reply, int most_parts = 10'000);

/// For a login whose token or state is not in order.
HttpError refused_login(const Message& why);

}  // namespace grader::server
