#pragma once

// A statement's sentences as tokens. Korean and English words get the same tags, so that one
// grammar reads both.

#include <span>

#include "support/base/text.hpp"

namespace grader::constraints {

enum class Tag {
  end,
  word,  ///< any that the lexicon lacks
  name,  ///< it looks like a variable
  number,
  quote,
  sign,
  comparison,
  open,
  close,
  open_index,
  close_index,
  comma,
  bar,
  dash,
  ellipsis,

  // What joins words. English verbs count as the particles that follow a Korean subject.
  topic,
  subject,
  of,
  also,
  either,
  copula,
  pause,  ///< ends a clause
  particle,
  filler,

  // What a sentence can be about.
  length,
  count,
  figure,  ///< a number, or a count
  element,
  row,
  column,
  value,
  sum,
  absolute,
  each,
  list,
  text,
  integer,
  unit,
  letter_unit,
  line,
  ordinal,

  // What it can say.
  bound_before,  ///< `at most 5`
  bound_after,   ///< `5 이하`
  between,
  from,
  to,
  natural,
  parity,
  multiple,
  divisor,
  letters,
  consists,
  one_of,
  start,
  same,
  different,
  repeated,
  sorted,
  square,
  permutation,

  // How it says so.
  denial,
  may,
  condition,
  promise,
  intricate,  ///< a rule that no range or alphabet holds
  explanation,
  result,
  given,

  // What the problem is about.
  cases,
  graph,
  tree,
  acyclic,
};

struct Token {
  Tag tag = Tag::end;
  std::string text{};
  std::string meaning{};  ///< of a bound, its comparison; of `letters`, their alphabet
  bool is_latin = false;  ///< whatever its tag, it may be a parameter's name
  bool is_glued = false;  ///< no space comes before it

  bool is(std::initializer_list<Tag> tags) const {
    return std::ranges::find(tags, tag) != tags.end();
  }
};

struct Sentence {
  enum class Section { constraints, input, story };

  Section section = Section::story;
  std::string text;
  std::vector<Token> tokens{};
  bool is_korean = false;

  /// Past either end, a token with the tag `end`.
  const Token& operator[](std::size_t at) const;
  bool has(std::initializer_list<Tag> tags, std::size_t from = 0, std::size_t to = SIZE_MAX) const;

  /// The position after the bracket that closes the one at `open`.
  std::size_t after_brackets(std::size_t open) const;
};

/// A longer sentence is not read.
constexpr std::size_t most_tokens = 250;

using Sentences = std::span<const Sentence>;

bool mentions(Sentences sentences, Tag tag);

/// `text` has no marks of Markdown or TeX.
Sentence tokenize(Sentence::Section section, std::string_view text);

}  // namespace grader::constraints
