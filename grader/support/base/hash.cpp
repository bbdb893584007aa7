#include "support/base/hash.hpp"

#include <sodium.h>

#include <array>

#include "support/base/error.hpp"

namespace grader {
namespace {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw JudgeError(tr("libsodium did not start"));
}

template <std::size_t Size>
std::string hexadecimal(const std::array<unsigned char, Size>& bytes) {
  std::array<char, 2 * Size + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), bytes.data(), Size);
}

}  // namespace

struct Hasher::State {
  crypto_generichash_state hash;
};

Hasher::Hasher() : state_(std::make_unique<State>()) {
  start_sodium();
  crypto_generichash_init(&state_->hash, nullptr, 0, digest_length / 2);
}

Hasher::~Hasher() = default;

Hasher& Hasher::stream(std::string_view bytes) {
  crypto_generichash_update(&state_->hash, reinterpret_cast<const unsigned char*>(bytes.data()),
                            bytes.size());
  return *this;
}

Hasher& Hasher::add(std::string_view value) {
  return stream(std::to_string(value.size()) + ":").stream(value);
}

Hasher& Hasher::add(const std::vector<std::string>& values) {
  add(std::to_string(values.size()));
  for (const std::string& value : values) add(value);
  return *this;
}

std::string Hasher::digest() {
  std::array<unsigned char, digest_length / 2> bytes{};
  crypto_generichash_final(&state_->hash, bytes.data(), bytes.size());
  return hexadecimal(bytes);
}

std::string digest_of(const Blob& data) {
  Hasher hasher;
  data.for_each_piece([&](std::string_view piece) { hasher.stream(piece); });
  return hasher.digest();
}

std::string random_name() {
  start_sodium();
  std::array<unsigned char, 8> bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return hexadecimal(bytes);
}

}  // namespace grader
