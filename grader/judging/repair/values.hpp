#pragma once

#include "judging/repair/suspects.hpp"

namespace grader::repair {

/// How a few variables change on the first example, until its output goes wrong. They are those of
/// the suspect lines and of the wrong output, or else those that these are made from.
std::vector<ValueHistory> values_that_matter(const Probe& probe, const SyntaxTree& tree,
                                             const Variables& variables,
                                             const std::vector<Suspect>& suspects,
                                             const WrongOutput& wrong);

}  // namespace grader::repair
