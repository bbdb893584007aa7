#pragma once

#include "problems/inference/constraints/rules.hpp"

namespace grader::constraints {

/// What a text may hold.
struct Spelling {
  Strings words{};  ///< if it is one of these; otherwise it has an alphabet
  std::string alphabet{};
  std::optional<Message> doubt{};
};

/// By the rules if they cover the samples, and otherwise by the samples.
Spelling spelling_of(const Outline& outline, const Rules& rules, ValueId text);

/// Whether it makes only texts of that alphabet.
bool is_within(const Spelling& spelling, const std::string& alphabet);

}  // namespace grader::constraints
