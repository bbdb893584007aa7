#pragma once

#include "problems/inference/constraints/outline.hpp"
#include "problems/inference/constraints/tokens.hpp"

namespace grader::constraints {

/// How surely a rule is about the value that it was given to. Of two bounds, the surer one holds.
enum class Trust {
  stated,   ///< a sample that breaks it widens it
  linked,   ///< by a noun, or from the story; a sample that breaks it shows that the link is wrong
  spare,    ///< likewise, but only because no other value lacks a bound
  implied,  ///< by a word such as "positive"
  assumed,  ///< from the samples
};

struct Rule {
  enum class Kind {
    // Of `left` and `right`.
    at_most,
    below,
    equal,
    differs,
    total,  ///< `left`, summed over the list `value`, is at most `right`

    // Of `value`.
    letters,  ///< `words` holds the alphabet
    words,
    no_leading_zero,
    distinct,
    ascending,
    descending,
    rectangle,
    tree,
    graph,  ///< `words` holds further keys
  };

  Kind kind = Kind::at_most;
  Trust trust = Trust::stated;
  Expression left{};
  Expression right{};
  ValueId value = 0;
  Strings words{};
  std::string source{};  ///< its sentence

  /// It compares one quantity with a constant.
  bool is_constant_bound() const;
};
using Rules = std::vector<Rule>;

/// The first rule of that kind about the value, or null.
const Rule* find_rule(const Rules& rules, Rule::Kind kind, ValueId value);

struct StatedRules {
  Rules rules;
  Strings unread;            ///< sentences that seem to hold a rule which was not understood
  bool lacks_bound = false;  ///< one of them bounds a known value
  Strings unclaimed;         ///< those of them that bound something unknown
};

/// Also gives the outline its aliases.
StatedRules read_rules(Sentences sentences, Outline& outline);

}  // namespace grader::constraints
