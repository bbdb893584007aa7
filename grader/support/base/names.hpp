#pragma once

// Comparing the names of people and of files, however they were typed. All text is UTF-8.

#include "support/base/text.hpp"

namespace grader {

/// In normal form C, so that the Hangul of a macOS file name equals what anyone else types.
std::string composed(std::string_view text);

/// Only the letters and digits, in one case and one width.
std::string folded(std::string_view text);

/// Without accents, so that `Zoë` is `Zoe`.
std::string unaccented(std::string_view text);

/// A run of letters and digits.
struct NamePart {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string folded;
};

/// A part also ends where ASCII meets another script. With `finely`, it ends between a letter and a
/// digit too, and before the capital in `TreeDiameter`.
std::vector<NamePart> parts_of_name(std::string_view text, bool finely);

bool is_digits(std::string_view text);

/// As a spreadsheet leaves a number, so `007` is `7`. Other text stays as it is.
std::string_view without_leading_zeros(std::string_view text);

}  // namespace grader
