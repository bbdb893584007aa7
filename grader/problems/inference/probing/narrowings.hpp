#pragma once

#include "problems/inference/probing/draft.hpp"

namespace grader::probing {

/// Smaller ranges for the values that nothing depends on: for one, for those of a line, and for
/// all. Milder ones come first. With `to_few`, each range has at most three values.
std::vector<Change> narrower_ranges(const Draft& draft, bool to_few);

/// Whether it has the sizes of `wide`, and the same ranges for whatever they depend on.
bool keeps_sizes(const Draft& wide, const Draft& narrow);

/// `narrow`, whose new ranges and conditions hold only where an earlier size is `least` or more.
/// Empty if that would leave a value few choices even in small inputs.
std::optional<Draft> only_when_large(const Draft& wide, Draft narrow, Wide least);

}  // namespace grader::probing
