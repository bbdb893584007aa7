#pragma once

#include "problems/inference/constraints/ranges.hpp"

namespace grader::constraints {

/// The key `input` and its list. Throws InputError if it cannot express one of the rules.
std::string write_yaml(const Outline& outline, const Rules& rules, const Solution& solution);

}  // namespace grader::constraints
