#pragma once

// Signed tokens and their keys. This is the only use of cjose.

#include "server/course/outside_json.hpp"

namespace grader::server {

/// What a token says of how it was signed. None of it is checked yet.
struct TokenHeader {
  std::string algorithm;
  std::string key_id;
};

/// Empty if it is not a signed token.
std::optional<TokenHeader> header_of(const std::string& token);

/// Whether tokens signed in that way are taken. Each is an algorithm with a public key.
bool is_safe_algorithm(const std::string& algorithm);

/// Empty unless one of the keys, a JWK Set, has signed it with such an algorithm. Throws InputError
/// if what was signed is not JSON.
std::optional<Json> claims_signed_by(const std::string& token, const Json& keys);

/// A private RSA key, as a JWK.
std::string new_signing_key();

/// The JWK Set that checks what that key signs.
Json public_keys_of(const std::string& key);

/// With RS256.
std::string signed_token(const Json& claims, const std::string& key);

/// PKCE's `S256`.
std::string challenge_for(const std::string& verifier);

}  // namespace grader::server
