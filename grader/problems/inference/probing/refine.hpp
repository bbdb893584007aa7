#pragma once

#include <set>

#include "problems/inference/probing/trial.hpp"

namespace grader::probing {

/// Generates small inputs, and adds those of `candidates` that explain why the validator refuses
/// some. Returns what it still objects to. Throws Stuck if it cannot even read most of them.
std::set<Failure> refine(Draft& draft, const std::vector<Change>& candidates, Trial& trial);

}  // namespace grader::probing
