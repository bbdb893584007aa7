#pragma once

#include "problems/compare/compare.hpp"
#include "support/base/json_value.hpp"

namespace grader {

/// Compares two JSON values. Numbers compare by value, so 14.0 equals 14; with a tolerance of 0,
/// two integers must match digit for digit. Throws JudgeError if `expected` is not such a value.
std::optional<Difference> compare_json(const Blob& expected, const Blob& actual,
                                       const Comparison& comparison);

bool same_value(const JsonValue& expected, const JsonValue& actual, const Comparison& comparison);

}  // namespace grader
