#pragma once

#include "problems/inference/constraints/outline.hpp"
#include "problems/inference/constraints/tokens.hpp"

namespace grader::constraints {

/// One side of a comparison.
struct Term {
  Expression expression;
  bool is_absolute = false;
  bool is_sum = false;
  bool is_loose = false;  ///< `s`, where its length must be meant
  bool is_width = false;  ///< the number of a row's columns, which only the samples fixed
};
using Terms = std::vector<Term>;

References items_of(const Outline& outline, const References& references);
References lengths_of(References references);

/// Those of that kind among the values and their parts.
References all_within(const Outline& outline, const References& references, Value::Kind kind);

/// The numbers or the lengths that they stand for.
Terms terms_of(const Outline& outline, const References& references);

/// Each reader moves `at` past what it reads, and returns nothing if no such thing starts there.
/// It returns an empty list for one that speaks of something unknown.
class TermReader {
 public:
  TermReader(const Sentence& sentence, Outline& outline) : sentence_(sentence), outline_(outline) {}

  /// `a[i]`, `a의 길이`, `the sum of n`, `|s|`. A remark such as `(= n)` gives a length its alias.
  std::optional<References> mention(std::size_t& at);

  /// In `a, b의 길이`, what follows the last name goes for all.
  std::optional<References> mentions(std::size_t& at, bool by_commas_only);

  /// A mention, or arithmetic.
  std::optional<Terms> terms(std::size_t& at);

  /// Whether a name stands there that means nothing yet.
  bool is_free_name(std::size_t at) const;

 private:
  References named(const std::string& name) const;
  References numbered(const std::string& stem) const;
  References subscripted(const std::string& name) const;
  bool is_index(std::string_view text) const;
  void read_indexes(std::size_t& at, References& found) const;
  bool skip_remark(std::size_t& at, const References& found);
  std::optional<Tag> korean_step(std::size_t& at);
  std::vector<Tag> english_steps(std::size_t& at) const;
  std::optional<References> nodes(std::size_t& at) const;
  std::optional<References> enclosed(std::size_t& at);
  References after_step(const References& references, Tag step) const;

  std::optional<Expression> sum(std::size_t& at);
  std::optional<Expression> product(std::size_t& at);
  std::optional<Expression> power(std::size_t& at);
  std::optional<Expression> atom(std::size_t& at);
  std::optional<Expression> bracketed(std::size_t& at);

  const Sentence& sentence_;
  Outline& outline_;
  std::vector<Tag> steps_;  ///< that followed the last name, in Korean
  bool is_unknown_ = false;
  bool is_sum_ = false;
  int depth_ = 0;
};

}  // namespace grader::constraints
