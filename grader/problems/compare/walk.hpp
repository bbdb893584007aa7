#pragma once

#include "problems/compare/describe.hpp"

namespace grader {

/// Compares from `start` on, one token or line at a time. This defines the first five kinds.
std::optional<Difference> walk(const Blob& expected, const Blob& actual,
                               const Comparison& comparison, Offsets start);

/// Whether the bytes are the same once each line break is a space, apart from spaces at the end.
bool same_when_flattened(const Blob& expected, const Blob& actual);

}  // namespace grader
