#include "judging/explain/power_law.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace grader {

std::optional<Power> power_of(std::vector<Cost> costs) {
  constexpr std::ptrdiff_t most_used = 5;
  if (costs.size() < 3) return std::nullopt;
  costs.erase(costs.begin(), costs.end() - std::min(most_used, std::ssize(costs)));

  // Least squares, on logarithms.
  Cost mean;
  for (Cost& cost : costs) {
    cost = {std::log(cost.size), std::log(cost.amount)};
    mean.size += cost.size / static_cast<double>(costs.size());
    mean.amount += cost.amount / static_cast<double>(costs.size());
  }
  double spread = 0;
  double slope = 0;
  for (const Cost cost : costs) {
    spread += (cost.size - mean.size) * (cost.size - mean.size);
    slope += (cost.size - mean.size) * (cost.amount - mean.amount);
  }
  slope /= spread;
  double error = 0;
  for (const Cost cost : costs) {
    error = std::max(error, std::abs(cost.amount - mean.amount - slope * (cost.size - mean.size)));
  }

  // How far the slope could be off, were the worst error at both ends.
  const double doubt = 2 * error / (costs.back().size - costs.front().size);
  if (!(doubt <= 0.55) || costs.back().size - costs.front().size < std::log(1.9))
    return std::nullopt;
  // Caches and logarithms make a slope steeper than its power, and seldom gentler.
  const double whole = std::floor(slope + 0.3);
  return whole >= 1 && whole <= 6
             ? std::optional(Power{static_cast<int>(whole), slope - whole > 0.37})
             : std::nullopt;
}

std::string power_text(const std::string& name, int exponent) {
  constexpr std::array raised{"", "", "²", "³", "⁴", "⁵", "⁶"};
  return name + raised.at(static_cast<std::size_t>(exponent));
}

double roughly(double value) {
  if (value <= 0) return 0;
  const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
  return std::round(value / unit) * unit;
}

}  // namespace grader
