#pragma once

#include "problems/inference/probing/trial.hpp"

namespace grader::probing {

/// Many validators bound the number of cases and the size of each, but not their product. Gives
/// such a repeat a `total`, under which each size can still reach its bound. Also lowers a count
/// whose bound, such as `n*(n-1)/2`, is too high for a test.
void limit_volume(Draft& draft, const Trial& trial);

/// Where the validator limits something like the answer, and so refuses large inputs of large
/// values, lowers the values and keeps the sizes. Returns whether the largest input is accepted.
bool lower_values(Draft& draft, Trial& trial);

}  // namespace grader::probing
