#pragma once

#include "problems/inference/constraints/tokens.hpp"

namespace grader::constraints {

/// The sentences of the constraints, then of the input's section, then of the story. Examples,
/// subtasks and the output's section are left out, and so is the end of a very long section.
std::vector<Sentence> read_sentences(std::string_view markdown);

}  // namespace grader::constraints
