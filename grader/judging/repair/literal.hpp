#pragma once

#include "languages/syntax_tree.hpp"
#include "support/base/text.hpp"

namespace grader::repair {

/// A string or a character in a source, as text around the values that it formats.
struct Literal {
  std::string opening;  ///< with any prefix
  std::string closing;
  Strings texts;                 ///< as they are spelt; one more than there are fields
  Strings fields;                ///< such as `%5d` or `{total}`
  bool has_conversions = false;  ///< so `%` is special
  bool has_braces = false;

  /// Empty for a raw string, or one that spans lines.
  static std::optional<Literal> of(const SyntaxNode& node);

  std::string spelt() const;

  /// How this literal would spell that text.
  std::string escaped(std::string_view text) const;
};

/// The call whose format the literal is, or null.
const SyntaxNode* formatting_call(const SyntaxNode& literal);

}  // namespace grader::repair
