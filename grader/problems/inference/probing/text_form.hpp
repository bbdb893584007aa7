#pragma once

#include "support/base/text.hpp"

namespace grader::probing {

/// What a description can say of a testlib pattern. Only printable ASCII counts.
struct TextForm {
  std::string letters;    ///< sorted
  std::string first;      ///< those that a text can start with, if it is `plain`
  bool plain = false;     ///< letters, first letters and a length say it all
  Strings words;          ///< all its texts, if they are few and each is one word
  std::string pattern{};  ///< as a description writes it; empty if it is `plain`
};

TextForm form_of(const std::string& pattern);

/// The pattern of a line that starts with one of `first`, and has one space between two words.
/// Each word is one of `letters`, or with `long_words` any number of them.
std::string single_spaced(std::string first, std::string letters, bool long_words);

/// A pattern, and what `<S>` stands for in it.
struct Format {
  std::string pattern;
  std::string rule{};
};

/// Those that texts of these letters often have: times, dates, fields with a sign between them,
/// balanced brackets and arithmetic.
std::vector<Format> usual_formats(const std::string& letters);

/// Each character once, in order.
std::string sorted_letters(std::string letters);

}  // namespace grader::probing
