#pragma once

// Patterns of tokens. `if ( ... [[ = ]]` finds an assignment in a condition, and marks its `=`.
// Spaces separate the elements, and ` || ` separates whole patterns.
//
//   a|b          one of these tokens. OR stands for `||`
//   NAME NUMBER STRING   a token of that kind. These may be among the choices
//   DECLARED LOCAL       a name where it is declared, anywhere or in a function
//   TERM GROUP INDEXES   an operand; `( … )`; any number of `[ … ]`
//   STATEMENT SUITE      a statement or a block; what is indented below the line
//   ... ARG ANY  whole brackets and tokens within a statement; without a comma; any tokens at all
//   BEGIN END    where a statement begins or ends
//   NAME:int|long   a name declared with such a type; likewise TERM, DECLARED and LOCAL
//   STRING:%c    a string that contains that
//   ~a|b ^a|b    the next token, or the one before, is none of these
//   x?           x or nothing
//   v=x $v       x, captured under a letter; the same text again
//   [[ ]]        the part to change, which is otherwise the whole

#include <functional>

#include "languages/code_view.hpp"

namespace grader::mistakes {

struct Evidence;

struct Match {
  const CodeView* code = nullptr;
  const Evidence* evidence = nullptr;
  std::string_view said{};  ///< the diagnostic that led to it, if any
  int line = 0;             ///< of the target
  Span whole{};
  Span marked{};
  std::string_view target{};  ///< the text of `marked`
  std::map<char, Span> spans{};
  std::map<char, std::string> texts{};  ///< of the captures, and whatever a rule adds

  const std::string& operator[](char letter) const { return texts.at(letter); }

  /// Whether the source has that pattern, which may refer to the captures.
  bool source_has(std::string_view pattern) const;

  /// Likewise for one that starts within a capture.
  bool has(char letter, std::string_view pattern) const;
};

/// Passes on each match that starts in `range`, until `visit` returns true, and returns whether it
/// did. Each match begins as a copy of `known`.
bool find_matches(std::string_view pattern, const Match& known, Span range,
                  const std::function<bool(const Match&)>& visit);

}  // namespace grader::mistakes
