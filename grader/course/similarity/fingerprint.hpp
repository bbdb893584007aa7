#pragma once

#include <cstdint>

#include "languages/submission.hpp"

namespace grader {

/// A short run of tokens, without its author's names.
struct Fingerprint {
  std::uint64_t hash = 0;
  std::uint32_t file = 0;
  int first_line = 0;
  int last_line = 0;
};

/// One for each run of tokens within a function or a declaration, and some for each string and
/// constant, in the source's order. They do not change with comments, layout, braces, its author's
/// names, or the order of functions.
std::vector<Fingerprint> fingerprints_of(const std::vector<SourceFile>& files,
                                         const Syntax& syntax);

}  // namespace grader
