#pragma once

#include <string_view>
#include <vector>

#include "base/family.hpp"

namespace grader {

struct Token {
  enum class Kind { word, number, string, symbol };

  Kind kind;
  std::string_view text;  ///< points into the source; a string keeps its quotes
  int line;
};

/// The tokens of `source`, without comments. A symbol is one character. It never fails: text that
/// is not valid in the language still gives tokens, and the compiler has the last word.
std::vector<Token> tokenize(std::string_view source, Family family);

}  // namespace grader
