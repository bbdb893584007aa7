#pragma once

#include "problems/compare/compare.hpp"

namespace grader {

/// A place in the answer, and the matching place in the output.
struct Offsets {
  std::int64_t expected = 0;
  std::int64_t actual = 0;
};

/// Quotes the tokens that hold these places.
Difference describe_tokens(const Blob& expected, const Blob& actual, Offsets offsets);

/// Quotes the lines that hold these places; of a long line, the part nearby.
Difference describe_lines(const Blob& expected, const Blob& actual, Offsets offsets);

/// Likewise, with any carriage return shown.
Difference describe_bytes(const Blob& expected, const Blob& actual, Offsets offsets);

}  // namespace grader
