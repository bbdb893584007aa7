#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/base/blob.hpp"

namespace grader {

/// BLAKE2b-256, written as 64 hexadecimal digits.
class Hasher {
 public:
  static constexpr std::size_t digest_length = 64;

  Hasher();
  ~Hasher();

  /// Adds a piece of one long value.
  Hasher& stream(std::string_view bytes);

  /// Adds a whole value: "ab" then "c" differs from "a" then "bc".
  Hasher& add(std::string_view value);
  Hasher& add(const std::vector<std::string>& values);

  /// Ends the hash. Call it once.
  std::string digest();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

std::string digest_of(const Blob& data);

/// Sixteen unguessable hexadecimal digits.
std::string random_name();

}  // namespace grader
