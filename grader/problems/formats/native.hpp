#pragma once

#include "problems/model/problem.hpp"

namespace grader {

constexpr const char* problem_file_name = "problem.yaml";

/// Reads a folder that holds problem.yaml. Its programs are looked for under `set`, then in the
/// folder itself; generators also under `bundled`. Throws InputError, naming file and line.
Problem read_native_problem(const fs::path& folder, const std::optional<fs::path>& set,
                            const fs::path& bundled, const Encoding& encoding = {},
                            const std::vector<Test>& further_tests = {});

/// Only the aliases, so that a fault elsewhere in the file does not hide the problem.
Strings read_aliases(const fs::path& folder, const Encoding& encoding);

}  // namespace grader
