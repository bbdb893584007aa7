#pragma once

#include "problems/inference/constraints/outline.hpp"
#include "problems/inference/constraints/tokens.hpp"

namespace grader::constraints {

/// The layout that fits every input and agrees best with the statement, with the statement's
/// names. Empty if none is found, or the best leaves the lengths of its lines unexplained.
std::optional<Outline> outline_of_program(const Strings& inputs, Sentences sentences);

}  // namespace grader::constraints
