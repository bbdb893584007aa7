#include "problems/compare/compare.hpp"

#include <algorithm>
#include <cmath>

#include "problems/compare/icpc.hpp"
#include "problems/compare/returned.hpp"
#include "problems/compare/skim.hpp"
#include "problems/compare/walk.hpp"

namespace grader {

Comparison Comparison::of(Kind kind) {
  return {kind, kind == Comparison::Kind::floats ? default_tolerance : 0};
}

bool within_tolerance(double expected, double actual, double tolerance) {
  // The slack keeps a difference of exactly the tolerance from failing through binary rounding.
  const double scale = std::max(1.0, std::abs(expected));
  return std::abs(expected - actual) <= (tolerance + (tolerance > 0 ? 1e-15 : 0)) * scale;
}

std::optional<Difference> compare(const Blob& expected, const Blob& actual,
                                  const Comparison& comparison) {
  if (comparison.kind == Comparison::Kind::json) return compare_json(expected, actual, comparison);
  if (comparison.kind == Comparison::Kind::icpc)
    return compare_as_icpc(expected, actual, comparison.flags);
  if (comparison.kind != Comparison::Kind::testcase_ac)
    return walk(expected, actual, comparison, skim(expected, actual, comparison.kind));
  std::optional<Difference> by_lines = compare(expected, actual, {Comparison::Kind::lines});
  if (!by_lines || same_when_flattened(expected, actual)) return std::nullopt;
  // Its first difference may be one that is allowed.
  return compare(expected, actual, {Comparison::Kind::spacing}).value_or(std::move(*by_lines));
}

}  // namespace grader
