#pragma once

#include <optional>
#include <string>
#include <vector>

namespace grader {

/// What one size cost, beyond what the least input costs.
struct Cost {
  double size = 0;
  double amount = 0;
};

struct Power {
  int exponent = 1;
  bool steeper = false;  ///< the costs rise clearly faster, but not as the next power does

  bool operator==(const Power&) const = default;
};

/// The power of the size that the last few costs follow. Empty unless there are at least three, by
/// rising size, that span a doubling and lie close to one.
std::optional<Power> power_of(std::vector<Cost> costs);

/// Such as `n` or `n²`.
std::string power_text(const std::string& name, int exponent);

/// To two significant digits, as befits a forecast.
double roughly(double value);

}  // namespace grader
