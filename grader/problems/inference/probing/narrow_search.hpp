#pragma once

#include "problems/inference/probing/trial.hpp"

namespace grader::probing {

/// If the validator refuses the largest inputs, looks for a few of `rules` and narrower ranges
/// under which it accepts them. These may ask for more than the validator does, but the known
/// inputs still fit. Empty if there is no need, or no success. Throws Stuck.
std::optional<Draft> narrowed_until_accepted(const Draft& draft, const std::vector<Change>& rules,
                                             Trial& trial);

}  // namespace grader::probing
