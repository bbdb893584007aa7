#pragma once

#include <optional>
#include <string>

namespace grader::server {

/// 192 random bits, in letters and digits.
std::string new_token();

/// Such as `k7mq-x2vd`, without the letters and digits that look alike. Each group has 20 bits.
std::string new_code(int groups);

/// Argon2id, in 64 MiB.
std::string hash_password(const std::string& password);

/// It takes as long with an empty `hash`, which nothing matches.
bool is_password(const std::string& password, const std::string& hash);

/// In a time that does not depend on where they differ.
bool is_same_secret(const std::string& left, const std::string& right);

/// Bytes that only `secret` opens again, which must be long and random.
std::string sealed(std::string_view text, const std::string& secret);
std::optional<std::string> unsealed(std::string_view box, const std::string& secret);

std::string to_base64(std::string_view bytes);

/// Line breaks are ignored, and the padding may be missing. Empty if it is not base64.
std::optional<std::string> from_base64(std::string_view text);

// These three throw InputError, saying what is allowed.
void check_password(const std::string& password);
std::string clean_login(std::string_view typed);
std::string clean_name(std::string_view typed);

/// Of text in UTF-8.
std::size_t count_characters(std::string_view text);

}  // namespace grader::server
