#include "explain/power_law.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace grader {
namespace {

double slope(Cost from, Cost to) {
  return std::log(to.amount / from.amount) / std::log(to.size / from.size);
}

}  // namespace

std::optional<double> exponent_of(std::vector<Cost> costs) {
  constexpr std::ptrdiff_t needed = 3;
  if (std::ssize(costs) < needed) return std::nullopt;
  costs.erase(costs.begin(), costs.end() - needed);
  if (costs[1].size < 1.2 * costs[0].size || costs[2].size < 1.2 * costs[1].size)
    return std::nullopt;
  const double overall = slope(costs[0], costs[2]);
  // Caches and logarithms make a slope a little steeper than its power, and seldom gentler.
  const double whole = std::floor(overall + 0.25);
  const double fitted = overall - whole < 0.4 ? whole : whole + 0.5;
  const double wobble = std::abs(slope(costs[0], costs[1]) - slope(costs[1], costs[2]));
  if (!(wobble <= 0.35 * std::max(fitted, 2.0)) || fitted < 0.5 || fitted > 6) return std::nullopt;
  return fitted;
}

std::string power_text(const std::string& name, double exponent) {
  constexpr std::array raised{"", "", "²", "³", "⁴", "⁵", "⁶"};
  if (exponent != std::floor(exponent)) return fmt::format("{}^{}", name, exponent);
  return name + raised.at(static_cast<std::size_t>(exponent));
}

double roughly(double value) {
  const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
  return std::round(value / unit) * unit;
}

}  // namespace grader
