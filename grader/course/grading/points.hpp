#pragma once

#include <fmt/core.h>

#include <cmath>
#include <compare>
#include <string>

namespace grader {

/// A score, kept to a hundredth so that sums are exact.
struct Points {
  std::int64_t hundredths = 0;

  static Points of(double value) { return {std::llround(value * 100)}; }

  double value() const { return static_cast<double>(hundredths) / 100; }
  auto operator<=>(const Points&) const = default;
  Points operator+(Points other) const { return {hundredths + other.hundredths}; }

  /// Times `part` / `whole`, with halves rounded up.
  Points share(std::int64_t part, std::int64_t whole) const {
    return {whole == 0 ? 0 : (2 * hundredths * part + whole) / (2 * whole)};
  }
};

constexpr double most_points = 1'000'000;

/// `100`, `87.5`, `33.33`.
inline std::string to_string(Points points) {
  return fmt::format("{}", points.value());
}

}  // namespace grader
