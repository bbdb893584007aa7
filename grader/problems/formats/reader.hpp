#pragma once

#include "problems/model/problem.hpp"

namespace grader {

/// Whether the folder is marked as a problem in some format. Bare test files are no such mark.
bool is_package(const fs::path& folder);

/// Reads a folder or an archive in any format. `set` and `bundled` are for the grader's own.
/// Throws InputError, naming the file and the cause.
Problem read_problem(const fs::path& path, const std::optional<fs::path>& set,
                     const fs::path& bundled, const Encoding& encoding);

}  // namespace grader
