#pragma once

#include "compare/describe.hpp"

namespace grader {

/// Compares from `start` on, one token or line at a time. This defines every kind but `json`.
std::optional<Difference> walk(const Blob& expected, const Blob& actual,
                               const Comparison& comparison, Offsets start);

}  // namespace grader
