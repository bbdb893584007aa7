#pragma once

#include "problems/input/generation/style.hpp"

namespace grader::input {

/// What `generate` returns, or nothing if that would take many attempts at a large input.
std::optional<std::string> generate_briefly(const Description& description, const Style& style);

}  // namespace grader::input
