#pragma once

#include "config/document.hpp"
#include "problem/problem.hpp"

namespace grader {

/// Reads `input` and `subtasks`. A function's signature must have been read.
void read_description(const Node& root, Problem& problem);

}  // namespace grader
