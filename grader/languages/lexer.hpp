#pragma once

#include <string_view>
#include <vector>

namespace grader {

struct Syntax;

struct Token {
  enum class Kind { word, number, string, symbol };

  Kind kind;
  std::string_view text;  ///< points into the source; a string keeps its quotes
  int line;
};

/// The tokens of `source`, without comments. A symbol is one character. It never fails: text that
/// is not valid in the language still gives tokens, and the compiler has the last word.
std::vector<Token> tokenize(std::string_view source, const Syntax& syntax);

/// The length of `text` up to and including the first `end` at or after `from`, or all of it.
std::size_t length_through(std::string_view text, std::string_view end, std::size_t from);

/// The length of the string that `text` opens with `quote`, in which a backslash escapes. One that
/// is never closed ends with its line, unless it is in backticks or in triple quotes.
std::size_t quoted_length(std::string_view text, std::string_view quote);

/// Likewise for one in `"` that holds code from `opener` to `}`, where there may be more strings.
std::size_t template_length(std::string_view text, std::string_view opener);

}  // namespace grader
