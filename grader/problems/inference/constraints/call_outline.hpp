#pragma once

#include "languages/signature.hpp"
#include "problems/inference/constraints/outline.hpp"
#include "problems/inference/constraints/tokens.hpp"

namespace grader::constraints {

/// Empty if a type is one that no description holds, or an input does not fit the signature.
std::optional<Outline> outline_of_call(const Signature& signature, const Strings& inputs,
                                       Sentences sentences);

}  // namespace grader::constraints
