#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "support/base/blob.hpp"
#include "support/base/record_names.hpp"
#include "support/base/text.hpp"

namespace grader {

struct Comparison {
  enum class Kind {
    tokens,       ///< the same words, however they are spaced
    lines,        ///< the same lines, apart from trailing blanks and blank lines at the end
    exact,        ///< the same bytes
    floats,       ///< as tokens, with numbers equal within the tolerance
    spacing,      ///< as lines, but a single space and a single line break may stand for each other
    testcase_ac,  ///< as lines, or else the same bytes with every line break taken for a space
    json,         ///< the same JSON value: what a function returns
    icpc,         ///< as the default validator of ICPC packages, with `flags`
  };

  struct Flags {
    bool case_sensitive = false;
    bool space_sensitive = false;
    std::optional<double> absolute{};
    std::optional<double> relative{};
  };

  Kind kind = Kind::spacing;
  double tolerance = 0;  ///< absolute, or relative to the expected number: either suffices
  Flags flags{};
  bool integers_are_exact = false;  ///< for `json`: the tolerance is only for the other numbers

  /// With the usual tolerance, if that kind has one.
  static Comparison of(Kind kind);
};

/// Only the kinds that a user can name.
inline NameTable<Comparison::Kind> name_table(Comparison::Kind) {
  using enum Comparison::Kind;
  return {{tokens, "tokens"}, {lines, "lines"},     {exact, "exact"},
          {floats, "float"},  {spacing, "spacing"}, {testcase_ac, "testcase.ac"}};
}

constexpr double default_tolerance = 1e-6;

/// The first place where an output departs from the answer.
struct Difference {
  std::int64_t line = 1;  ///< in the output
  std::int64_t column = 1;
  Message description;  ///< where, what was expected and what came instead; safe to print
};

/// Empty if `actual` is right. All kinds but `json` read in pieces, so memory does not grow with
/// the size of the output.
std::optional<Difference> compare(const Blob& expected, const Blob& actual,
                                  const Comparison& comparison);

bool within_tolerance(double expected, double actual, double tolerance);

}  // namespace grader
