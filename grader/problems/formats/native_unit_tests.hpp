#pragma once

#include "problems/formats/native_tools.hpp"

namespace grader {

/// Sets the problem's kind, if it has `unit_tests` or `student_tests`.
void read_unit_tests(const Node& root, Problem& problem);

/// For such a problem, once its reference and its `submit` are known.
void complete_unit_tests(const Node& root, Problem& problem);

}  // namespace grader
