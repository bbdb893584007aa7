#pragma once

// The default output validator of ICPC packages.

#include "problems/compare/compare.hpp"

namespace grader {

/// From words such as `case_sensitive float_tolerance 1e-6`. A later tolerance replaces an earlier
/// one, unless `strict` forbids that. Throws InputError.
Comparison icpc_comparison(const Strings& words, bool strict);

/// The reverse.
Strings icpc_words(const Comparison::Flags& flags);

std::optional<Difference> compare_as_icpc(const Blob& expected, const Blob& actual,
                                          const Comparison::Flags& flags);

}  // namespace grader
