#pragma once

#include "problems/input/generation/sequence.hpp"

namespace grader::input {

/// A string of `length` letters. If its grammar gave none of that length, it has another length
/// within `allowed`. Empty if none of those was found either.
std::optional<Letters> make_text(const Text& text, std::int64_t length, Span allowed,
                                 Pattern pattern, gen::Random& random);

}  // namespace grader::input
