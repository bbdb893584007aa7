#pragma once

#include "support/base/text.hpp"

namespace grader::probing {

/// The stand-in's macro that makes the comparison after it log both its sides.
constexpr std::string_view watch_mark = "GRADER_WATCH ";

/// `source` with that mark before each condition that an `ensure` or `ensuref` needs to be true:
/// `a && b` has two of them, and `a || b` has none. It does what it did before, on the same lines.
std::string with_watches(std::string_view source);

/// Its short string and character literals that are single words, each once.
Strings words_in(std::string_view source);

}  // namespace grader::probing
