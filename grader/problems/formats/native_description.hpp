#pragma once

#include "problems/model/problem.hpp"
#include "support/config/document.hpp"

namespace grader {

/// Reads `input` and `subtasks`. A function's signature must have been read.
void read_description(const Node& root, Problem& problem);

}  // namespace grader
