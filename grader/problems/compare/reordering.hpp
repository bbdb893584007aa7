#pragma once

#include "problems/compare/compare.hpp"

namespace grader {

enum class Reordering {
  none,     ///< no order of its items makes the output right
  outer,    ///< it has the answer's items
  unclear,  ///< it has them once inner lists are reordered too, or it is too long to tell
};

/// A function's items are those of its array. A program's are its lines, or the words of its only
/// line.
Reordering reordering_of(const Blob& expected, const Blob& actual, const Comparison& comparison);

}  // namespace grader
