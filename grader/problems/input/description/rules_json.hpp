#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// The rules.json that templates/icpc/described reads: each description under its name. None may be
/// a function's.
std::string rules_json(const std::map<std::string, const Description*>& descriptions);

}  // namespace grader::input
