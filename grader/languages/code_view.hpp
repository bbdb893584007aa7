#pragma once

// The shape of a source as its tokens tell it. Unlike a parser, it also reads one that does not
// compile. It may misread, so what is built on it must be tested.

#include "languages/syntax.hpp"

namespace grader::mistakes {

/// Tokens, from `begin` up to `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// An operator such as `<=` is one token here, and `#include` lines are left out. Any position may
/// be asked about, also one past either end. The text must outlive the view.
class CodeView {
 public:
  CodeView(std::string_view text, const Syntax& syntax);

  const Syntax& syntax() const { return syntax_; }
  std::string_view text() const { return text_; }
  std::size_t size() const { return tokens_.size(); }
  std::string_view operator[](std::size_t i) const { return i < size() ? tokens_[i].text : ""; }
  bool is(std::size_t i, Token::Kind kind) const { return i < size() && tokens_[i].kind == kind; }
  int line(std::size_t i) const { return i < size() ? tokens_[i].line : 0; }

  /// Whether the token is one of `words`, which spaces separate.
  bool is_among(std::size_t i, std::string_view words) const;

  /// A word other than `if`, `return` and the like.
  bool is_name(std::size_t i) const;

  /// Part of the text. An empty span lies right after the token before it.
  std::string_view text_of(Span span) const;

  /// The blanks that start the line on which the token's statement starts.
  std::string_view indent(std::size_t i) const { return i < size() ? facts_[i].indent : ""; }

  /// The innermost bracket around the token. If there is none, a position past the end.
  std::size_t opener(std::size_t i) const { return i < size() ? facts_[i].opener : SIZE_MAX; }

  /// Whether nothing more of the enclosing brackets, or of the source, is at `i`.
  bool closes(std::size_t i) const { return i >= size() || is_among(i, ") ] }"); }
  bool begins_statement(std::size_t i) const;
  bool ends_statement(std::size_t i) const;

  // Each returns the position after what starts at `i`, or `i` if no such thing starts there.

  std::size_t after(std::size_t i) const;  ///< a token, or all that a bracket encloses
  std::size_t after_indexes(std::size_t i) const;
  std::size_t after_term(std::size_t i) const;  ///< an operand, with its calls, indexes and members
  std::size_t after_statement(std::size_t i) const;
  std::size_t after_suite(std::size_t i) const;  ///< all that is indented below the line before

  /// Whether a variable of a basic type is declared here, other than as a parameter.
  bool declares(std::size_t i) const { return i < size() && facts_[i].declares; }

  /// Likewise, in a function and without `static`.
  bool declares_local(std::size_t i) const;

  /// The last word of the basic type in the name's first declaration, or "".
  std::string_view type_of(std::string_view name) const;

  /// Counts the work of matching, and returns whether more is allowed.
  bool spend(std::size_t steps) const { return (steps_ += steps) < most_steps; }

 private:
  static constexpr std::size_t most_steps = 20'000'000;

  struct Facts {
    std::size_t opener = SIZE_MAX;
    std::size_t after = 0;
    std::string_view indent{};
    bool starts_line = false;  ///< and is not in the midst of an expression's brackets
    bool declares = false;
  };

  void pair_brackets();
  void find_lines();
  void find_declarations(std::size_t type);
  bool is_nested(std::size_t i) const;
  std::size_t after_deeper(std::size_t i, std::string_view outer) const;

  std::string_view text_;
  const Syntax& syntax_;
  std::vector<Token> tokens_;
  std::vector<Facts> facts_;
  std::map<std::string_view, std::string_view> types_;
  mutable std::size_t steps_ = 0;
};

/// Whether `word` is one of `words`, which `separator` separates.
bool is_listed(std::string_view word, std::string_view words, char separator = ' ');

}  // namespace grader::mistakes
