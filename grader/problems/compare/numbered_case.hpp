#pragma once

#include "problems/compare/compare.hpp"

namespace grader {

/// Where an answer numbers its cases as SWEA does, as in `#1 42`, the label of the case in which
/// the output first differs. Otherwise it is empty.
std::string case_at(const Difference& difference, const Blob& expected, const Blob& actual);

}  // namespace grader
