#pragma once

#include "problems/model/problem.hpp"

namespace grader {

/// The tests in a folder, in natural order, in any of the usual styles of naming. Throws InputError
/// for an answer without an input and, if `answers_required`, the reverse. The tests named in
/// `certain` need neither file.
std::vector<Test> read_test_pairs(const fs::path& folder, bool answers_required,
                                  const Strings& certain = {});

/// Whether read_plain_folder finds tests in it, or a fault in them.
bool is_plain_folder(const fs::path& folder);

/// A problem that is nothing but such files, in the folder or in its usual subfolders.
Problem read_plain_folder(const fs::path& folder);

/// Likewise for the folder that a learner works in, where a file without a partner is passed over.
/// The problem may have no tests.
Problem read_working_folder(const fs::path& folder);

}  // namespace grader
