#pragma once

#include "problem/problem.hpp"

namespace grader {

/// The tests in a folder, in natural order: each `NAME.in` with `NAME.ans`, or else `NAME.out`.
/// Throws InputError for an answer without an input and, if `answers_required`, the reverse.
std::vector<Test> read_test_pairs(const fs::path& folder, bool answers_required);

/// A problem that is nothing but such a folder.
Problem read_plain_folder(const fs::path& folder);

}  // namespace grader
