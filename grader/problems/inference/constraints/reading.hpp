#pragma once

#include "problems/inference/constraints/rules.hpp"
#include "problems/inference/constraints/terms.hpp"

namespace grader::constraints {

/// What a sentence is about. No references means something unknown.
struct Subject {
  References references{};
  Trust trust = Trust::stated;
};

struct Clause {
  std::size_t from = 0;
  std::size_t to = 0;
};

/// The state of reading one sentence.
struct Reading {
  const Sentence& sentence;
  Outline& outline;
  Rules& rules;
  Trust best_trust;   ///< that this section deserves
  References recent;  ///< the values last introduced or named, which "the length" would mean
  References spare;   ///< what a bound on something unknown is about
  TermReader terms{sentence, outline};

  std::optional<Subject> topic{};    ///< of the sentence
  std::optional<Subject> subject{};  ///< of a bound that comes next
  References last_named{};
  std::set<std::size_t> used{};  ///< tokens
  std::string digits{};          ///< a range of them that a text may hold
  bool is_understood = false;    ///< this clause gave a rule
  bool has_gap = false;          ///< a rule was seen and not understood
  bool lacks_bound = false;      ///< and it was a bound on a known value
  bool is_unclaimed = false;     ///< it bounds something unknown

  bool has(Clause clause, std::initializer_list<Tag> tags) const {
    return sentence.has(tags, clause.from, clause.to);
  }
  void use(std::size_t from, std::size_t to);
  void add(Rule rule);

  /// The subject of a bound whose words name no known value.
  Subject unknown_subject();

  void compare(const Terms& left, const std::string& sign, const Terms& right, Trust trust);
};

/// `1 <= l <= r <= n`. Moves `at` past it, if one starts there.
bool read_chain(Reading& reading, std::size_t& at);

/// `grid is n x m`.
void read_dimensions(Reading& reading, Clause clause);

/// Chains, subjects, and the bounds that are written in words.
void read_bounds(Reading& reading, Clause clause);

/// Alphabets, choices, order and the like, after read_bounds.
void read_traits(Reading& reading, Clause clause);

/// What the nouns of `phrase` stand for, as in `각 동전의 가치` or `the length of the string`.
Subject subject_of_nouns(const Reading& reading, Clause phrase);

}  // namespace grader::constraints
