#include "server/identity/jwt.hpp"

#include <cjose/cjose.h>
#include <sodium.h>

#include "server/course/credentials.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr std::size_t rsa_bits = 2048;

using Jws = std::unique_ptr<cjose_jws_t, void (*)(cjose_jws_t*)>;
using Jwk = std::unique_ptr<cjose_jwk_t, bool (*)(cjose_jwk_t*)>;

/// Null if it is malformed.
Jws jws_from(const std::string& token) {
  return {cjose_jws_import(token.c_str(), token.size(), nullptr), cjose_jws_release};
}

/// Likewise.
Jwk jwk_from(const std::string& json) {
  return {cjose_jwk_import(json.c_str(), json.size(), nullptr), cjose_jwk_release};
}

void require_cjose(bool has_worked) {
  if (!has_worked) throw JudgeError(verbatim("cjose cannot use the server's signing key"));
}

bool is_key_for(const Json& key, const TokenHeader& header) {
  return text_at(key, "kty") == (header.algorithm.starts_with("ES") ? "EC" : "RSA") &&
         is_one_of(text_at(key, "use"), {"", "sig"}) &&
         is_one_of(text_at(key, "alg"), {"", header.algorithm}) &&
         (header.key_id.empty() || text_at(key, "kid") == header.key_id);
}

}  // namespace

std::optional<TokenHeader> header_of(const std::string& token) {
  constexpr std::size_t longest = 64 << 10;
  const std::string start = token.substr(0, token.find('.'));
  const auto json = from_base64(replace_all(replace_all(start, "-", "+"), "_", "/"));
  if (!json || token.size() > longest || std::ranges::count(token, '.') != 2) return std::nullopt;
  try {
    const Json header = parse_object(*json);
    if (header.contains("crit")) return std::nullopt;  // an extension that must be understood
    return TokenHeader{text_at(header, "alg"), text_at(header, "kid")};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool is_safe_algorithm(const std::string& algorithm) {
  return is_one_of(
      algorithm, {"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512"});
}

std::optional<Json> claims_signed_by(const std::string& token, const Json& keys) {
  const std::optional<TokenHeader> header = header_of(token);
  if (!header || !is_safe_algorithm(header->algorithm)) return std::nullopt;
  for (const Json& listed : member_of(keys, "keys")) {
    if (!is_key_for(listed, *header)) continue;
    const Jws jws = jws_from(token);
    const Jwk key = jwk_from(json_text(listed));
    if (!jws || !key ||
        (listed["kty"] == "RSA" && cjose_jwk_get_keysize(key.get(), nullptr) < rsa_bits))
      continue;
    std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
    if (cjose_jws_verify(jws.get(), key.get(), nullptr) &&
        cjose_jws_get_plaintext(jws.get(), &bytes, &size, nullptr))
      return parse_object({reinterpret_cast<const char*>(bytes), size}, 10'000);
  }
  return std::nullopt;
}

std::string new_signing_key() {
  const Jwk key(cjose_jwk_create_RSA_random(rsa_bits, nullptr, 0, nullptr), cjose_jwk_release);
  const std::string id = random_name();
  require_cjose(key && cjose_jwk_set_kid(key.get(), id.c_str(), id.size(), nullptr));
  const std::unique_ptr<char, cjose_dealloc_fn_t> json(cjose_jwk_to_json(key.get(), true, nullptr),
                                                       cjose_get_dealloc());
  require_cjose(json != nullptr);
  return json.get();
}

Json public_keys_of(const std::string& key) {
  const Json whole = Json::parse(key);
  Json shown{{"use", "sig"}, {"alg", "RS256"}};
  for (const char* name : {"kty", "kid", "n", "e"}) shown[name] = whole.at(name);
  return {{"keys", Json::array({shown})}};
}

std::string signed_token(const Json& claims, const std::string& key) {
  const Jwk own = jwk_from(key);
  const std::unique_ptr<cjose_header_t, void (*)(cjose_header_t*)> header(cjose_header_new(nullptr),
                                                                          cjose_header_release);
  require_cjose(
      own && header && cjose_header_set(header.get(), "typ", "JWT", nullptr) &&
      cjose_header_set(header.get(), "alg", "RS256", nullptr) &&
      cjose_header_set(header.get(), "kid", cjose_jwk_get_kid(own.get(), nullptr), nullptr));
  const std::string payload = json_text(claims);
  const Jws jws(
      cjose_jws_sign(own.get(), header.get(), reinterpret_cast<const std::uint8_t*>(payload.data()),
                     payload.size(), nullptr),
      cjose_jws_release);
  const char* token = nullptr;
  require_cjose(jws && cjose_jws_export(jws.get(), &token, nullptr));
  return token;
}

std::string challenge_for(const std::string& verifier) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(verifier.data()),
                     verifier.size());
  constexpr int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
  std::array<char, sodium_base64_ENCODED_LEN(crypto_hash_sha256_BYTES, variant)> text{};
  return sodium_bin2base64(text.data(), text.size(), digest.data(), digest.size(), variant);
}

}  // namespace grader::server
