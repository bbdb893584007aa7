#include "server/course/credentials.hpp"

#include <sodium.h>

#include <array>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/names.hpp"
#include "base/text.hpp"

namespace grader::server {
namespace {

constexpr std::size_t longest_name = 100;

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; }));
}

void need_sodium() {
  if (sodium_init() < 0) throw JudgeError(verbatim("libsodium cannot start"));
}

}  // namespace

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
    throw JudgeError(tr("there is no memory to hash a password in", "메모리가 부족합니다"));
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
  throw InputError(
      tr("a password needs 8 to 256 characters", "비밀번호는 8자 이상 256자 이하여야 합니다"));
}

std::string clean_login(std::string_view typed) {
  const std::string login = clean_name(typed);
  if (!folded(login).empty()) return login;
  throw InputError(
      tr("a login needs a letter or a digit", "아이디에는 글자나 숫자가 있어야 합니다"));
}

std::string clean_name(std::string_view typed) {
  if (printable_line(trim(typed)) == trim(typed)) {
    const std::string name = composed(trim(typed));
    if (!name.empty() && count_characters(name) <= longest_name) return name;
  }
  throw InputError(tr("'{}' will not do: a name or a login has 1 to {} characters, on one line",
                      "'{}'은(는) 쓸 수 없습니다. 이름과 아이디는 한 줄에 1자 이상 {}자 이하입니다",
                      printable_line(shorten(typed, 40)), longest_name));
}

}  // namespace grader::server
