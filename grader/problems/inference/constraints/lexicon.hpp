#pragma once

#include <optional>

#include "problems/inference/constraints/tokens.hpp"

namespace grader::constraints {

/// The longest known phrase that starts `text`. A Korean one may end within a word.
std::optional<Token> korean_phrase(std::string_view text);
std::optional<Token> english_phrase(std::string_view text);

/// A Korean word as its stem and its particle. Either may be missing.
std::vector<Token> korean_word(std::string_view word, bool follows_symbol);

}  // namespace grader::constraints
