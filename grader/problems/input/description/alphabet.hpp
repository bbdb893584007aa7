#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace grader::input {

struct Alphabet {
  std::string text;                   ///< as its author wrote it
  std::vector<std::int64_t> letters;  ///< code points, sorted

  /// Characters and ranges, such as `a-z0-9_`. Throws InputError.
  static Alphabet parse(const std::string& text);

  /// Its text is made up. Throws InputError.
  static Alphabet of(std::vector<std::int64_t> letters);

  bool has(std::int64_t letter) const;

  /// Where each of `found` is among the letters.
  std::vector<std::int64_t> positions_of(std::vector<std::int64_t> found) const;
};

/// Removes the first character of `text`, which must not be empty, and returns its code point. A
/// byte that starts no valid UTF-8 gives a negative number.
std::int64_t take_letter(std::string_view& text);

void append_letter(std::string& text, std::int64_t letter);

std::vector<std::int64_t> letters_in(std::string_view text);
std::string text_of(const std::vector<std::int64_t>& letters);

/// A number below 2^61 that stands for a string in conditions. That of one letter is its code.
std::int64_t digest_of(const std::vector<std::int64_t>& letters);

}  // namespace grader::input
