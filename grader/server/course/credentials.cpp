#include "server/course/credentials.hpp"

#include <sodium.h>

#include <array>

#include "support/base/display.hpp"
#include "support/base/error.hpp"
#include "support/base/hash.hpp"
#include "support/base/names.hpp"
#include "support/base/text.hpp"

namespace grader::server {
namespace {

constexpr std::size_t longest_name = 100;

void need_sodium() {
  if (sodium_init() < 0) throw JudgeError(verbatim("libsodium cannot start"));
}

const unsigned char* as_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* as_bytes(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

std::array<unsigned char, crypto_secretbox_KEYBYTES> key_from(const std::string& secret) {
  need_sodium();
  std::array<unsigned char, crypto_secretbox_KEYBYTES> key{};
  crypto_generichash(key.data(), key.size(), as_bytes(secret), secret.size(), nullptr, 0);
  return key;
}

}  // namespace

std::string sealed(std::string_view text, const std::string& secret) {
  const auto key = key_from(secret);
  std::string box(crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + text.size(), '\0');
  randombytes_buf(box.data(), crypto_secretbox_NONCEBYTES);
  crypto_secretbox_easy(as_bytes(box) + crypto_secretbox_NONCEBYTES, as_bytes(text), text.size(),
                        as_bytes(box), key.data());
  return box;
}

std::optional<std::string> unsealed(std::string_view box, const std::string& secret) {
  if (box.size() < crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES) return std::nullopt;
  const std::string_view body = box.substr(crypto_secretbox_NONCEBYTES);
  std::string text(body.size() - crypto_secretbox_MACBYTES, '\0');
  const int status = crypto_secretbox_open_easy(as_bytes(text), as_bytes(body), body.size(),
                                                as_bytes(box), key_from(secret).data());
  return status == 0 ? std::optional(text) : std::nullopt;
}

std::string to_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), as_bytes(bytes), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("= \r\n") + 1);
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(as_bytes(bytes), bytes.size(), text.data(), text.size(), " \r\n", &size,
                        nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0)
    return std::nullopt;
  bytes.resize(size);
  return bytes;
}

std::string new_token() {
  return random_name() + random_name() + random_name();
}

std::string new_code(int groups) {
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz23456789";
  need_sodium();
  Strings parts(groups, "....");
  for (std::string& part : parts) {
    for (char& letter : part) letter = letters[randombytes_uniform(letters.size())];
  }
  return join(parts, "-");
}

std::string hash_password(const std::string& password) {
  need_sodium();
  const std::string text = composed(password);
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(
          hash.data(), text.data(), text.size(), crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
          crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw JudgeError(tr("there is no memory to hash a password in"));
  }
  return hash.data();
}

bool is_password(const std::string& password, const std::string& hash) {
  if (hash.empty()) {
    hash_password(password);
    return false;
  }
  need_sodium();
  const std::string text = composed(password);
  return crypto_pwhash_str_verify(hash.c_str(), text.data(), text.size()) == 0;
}

bool is_same_secret(const std::string& left, const std::string& right) {
  return left.size() == right.size() && sodium_memcmp(left.data(), right.data(), left.size()) == 0;
}

void check_password(const std::string& password) {
  const std::size_t length = count_characters(composed(password));
  if (length >= 8 && length <= 256) return;
  throw InputError(tr("a password needs 8 to 256 characters"));
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; }));
}

std::string clean_login(std::string_view typed) {
  const std::string login = clean_name(typed);
  if (!folded(login).empty()) return login;
  throw InputError(tr("a login needs a letter or a digit"));
}

std::string clean_name(std::string_view typed) {
  if (printable_line(trim(typed)) == trim(typed)) {
    const std::string name = composed(trim(typed));
    if (!name.empty() && count_characters(name) <= longest_name) return name;
  }
  throw InputError(tr("'{}' will not do: a name or a login has 1 to {} characters, on one line",
                      printable_line(shorten(typed, 40)), longest_name));
}

}  // namespace grader::server
