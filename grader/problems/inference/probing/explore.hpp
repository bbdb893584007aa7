#pragma once

#include "problems/inference/probing/probe.hpp"

namespace grader::probing {

struct Exploration {
  Orders orders;              ///< the closing lines, words and alphabets that the validator needs
  std::vector<Trace> traces;  ///< first those of whole small inputs, then the starts of large ones
  std::size_t whole = 0;      ///< how many are of the first kind
};

/// Runs the validator on made-up values. `inputs` suggest closing lines. With `finds_numbers`, the
/// texts that it takes apart as numbers count as numbers, and there must be one. Throws Stuck.
Exploration explore(Probe& probe, const Strings& inputs, bool finds_numbers);

}  // namespace grader::probing
