#pragma once

#include "problems/inference/probing/conditions.hpp"

namespace grader::probing {

/// The `require`s that problems often put on values and lists, such as a prime, a limit on a sum, a
/// symmetric matrix or a wall around a grid. Each is noted as a guess. Weaker ones come first.
std::vector<Change> usual_conditions(const Draft& draft, const std::set<Limit>& limits);

}  // namespace grader::probing
