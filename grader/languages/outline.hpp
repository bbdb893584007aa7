#pragma once

// What a source defines and brings in, read from its tokens alone.

#include <set>
#include <string>

#include "languages/lexer.hpp"

namespace grader {

/// Reads tokens, which must outlive it, without minding the ends of the list.
class TokenView {
 public:
  explicit TokenView(const std::vector<Token>& tokens) : tokens_(tokens) {}

  std::string_view operator[](std::size_t i) const {
    return i < tokens_.size() ? tokens_[i].text : "";
  }
  bool is(std::size_t i, Token::Kind kind) const {
    return i < tokens_.size() && tokens_[i].kind == kind;
  }
  bool is_word(std::size_t i) const { return is(i, Token::Kind::word); }
  int line(std::size_t i) const { return i < tokens_.size() ? tokens_[i].line : -1; }

  std::string unquoted(std::size_t i) const;

  /// `a.b.*` or `a::b`, with dots. Moves past it.
  std::string dotted(std::size_t& i) const;

 private:
  const std::vector<Token>& tokens_;
};

/// The functions, methods and types.
std::set<std::string_view> defined_names(const std::vector<Token>& tokens, const Syntax& syntax);

struct Import {
  std::string name;  ///< as in `queue`, `lib/util.h`, `collections.deque` or `java.util.*`
  int line = 0;
  std::string alias{};  ///< after `as`
};

std::vector<Import> imports_in(const std::vector<Token>& tokens, const Syntax& syntax);

/// Adds what a statement that starts at token `i` imports, if anything. Returns the position of the
/// last token that it read.
using ImportReader = std::size_t (*)(const TokenView& at, std::size_t i, std::vector<Import>&);

/// For `import "a"`, `import ("a" "b")`, `mod a` and `use a::b`.
std::size_t read_usual_import(const TokenView& at, std::size_t i, std::vector<Import>& imports);

/// Adds the strings after the word at `i`, which may be in brackets.
void add_quoted_imports(const TokenView& at, std::size_t i, std::vector<Import>& imports);

}  // namespace grader
