#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

using Duration = std::chrono::microseconds;

struct Bytes {
  std::int64_t count = 0;

  constexpr std::int64_t kib() const { return count / 1024; }
  constexpr std::int64_t mib() const { return kib() / 1024; }
  constexpr auto operator<=>(const Bytes&) const = default;
  constexpr Bytes operator+(Bytes other) const { return {count + other.count}; }
  constexpr Bytes operator-(Bytes other) const { return {count - other.count}; }
};

constexpr Bytes kibibytes(std::int64_t count) {
  return {count * 1024};
}
constexpr Bytes mebibytes(std::int64_t count) {
  return kibibytes(count * 1024);
}

/// A finite decimal number that fills all of `text`, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// `2s`, `1.5 s`, `500ms`, `2초`; a bare number below 100 is seconds. From 1 ms to one hour.
/// Throws InputError otherwise.
Duration parse_duration(std::string_view text);

/// `256MiB`, `256 MB`, `64k`; a bare number is MiB. Every prefix is binary, as on judges.
/// From 1 byte to 1 TiB. Throws InputError otherwise.
Bytes parse_bytes(std::string_view text);

std::string to_string(Duration duration);
std::string to_string(Bytes bytes);

}  // namespace grader
