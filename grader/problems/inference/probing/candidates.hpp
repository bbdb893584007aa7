#pragma once

#include "problems/inference/probing/conditions.hpp"

namespace grader::probing {

/// The usual rules that this draft could have, such as sorted, distinct or connected. Weaker ones
/// come first.
std::vector<Change> candidates_for(const Draft& draft, const std::set<Limit>& limits);

}  // namespace grader::probing
