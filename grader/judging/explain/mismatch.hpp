#pragma once

#include "problems/compare/compare.hpp"

namespace grader {

/// What sets a wrong output apart from the answer.
struct Mismatch {
  enum class Kind {
    value,    ///< none of the others
    nothing,  ///< was printed or returned
    order,
    spacing,
    letter_case,
    rounding,
    brackets,
    extra,    ///< the whole answer is there, with more
    wording,  ///< the numbers agree, or all letters and digits do
  };

  Kind kind = Kind::value;
  Message fact{};  ///< true of this one output; empty for `value` and `wording`
};

/// `comparison` is the one that rejected the output.
Mismatch mismatch_of(std::string_view expected, std::string_view actual,
                     const Comparison& comparison);

/// A short piece of a program's output, in backquotes and safe to print.
std::string cited(std::string_view text);

}  // namespace grader
