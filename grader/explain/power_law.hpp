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

/// The whole or half power of the size that the last few costs follow. Empty unless there are
/// three, by rising size, and each step between them agrees.
std::optional<double> exponent_of(std::vector<Cost> costs);

/// Such as `n`, `n²` or `n^1.5`.
std::string power_text(const std::string& name, double exponent);

/// To two significant digits, as befits a forecast.
double roughly(double value);

}  // namespace grader
