#pragma once

#include "problems/inference/constraints/texts.hpp"
#include "support/base/error.hpp"

namespace grader::constraints {

struct Range {
  Expression low{};
  Expression high{};
  bool has_stated_high = false;
};

/// All that a description needs besides its outline. The lists have an item for each value.
struct Solution {
  std::vector<Range> ranges{};  ///< each uses only earlier values
  input::Scope outer{};         ///< the widest that each can be
  std::map<ValueId, Spelling> spellings{};
  std::set<ValueId> grids{};
  Rules conditions{};             ///< that no range holds; `value` is the last that they use
  std::vector<Message> doubts{};  ///< about each range that is not as stated

  /// The list or the alternative that makes this value anew in each round, or 0.
  ValueId scope_of(const Outline& outline, ValueId id) const;

  /// Whether the range of `user` may use `id`.
  bool is_visible(const Outline& outline, ValueId id, ValueId user) const;
};

/// Nobody is shown it: the rule that caused it is left out.
inline InputError inexpressible() {
  return InputError(verbatim("no description can say this"));
}

/// Each range holds what the samples have. Throws InputError if a rule cannot be expressed.
Solution solve(const Outline& outline, const Rules& rules);

/// A range near what the samples have.
input::Interval guessed_range(const Outline& outline, ValueId id);

/// Whether the number announces a length.
bool is_size(const Outline& outline, ValueId id);

}  // namespace grader::constraints
