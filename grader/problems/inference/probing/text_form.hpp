#pragma once

#include "support/base/text.hpp"

namespace grader::probing {

/// What a description can say of a testlib pattern. Only printable ASCII counts.
struct TextForm {
  std::string letters;  ///< sorted
  std::string first;    ///< those that a text can start with, if it is `plain`
  bool plain = false;   ///< letters, first letters and a length say it all
  Strings words;        ///< all its texts, if they are few and each is one word
};

TextForm form_of(const std::string& pattern);

/// Each character once, in order.
std::string sorted_letters(std::string letters);

}  // namespace grader::probing
