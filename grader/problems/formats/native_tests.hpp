#pragma once

#include "problems/formats/native_tools.hpp"

namespace grader {

/// Adds the samples, the tests in tests/, those that `root` lists or describes, and
/// `further_tests`. The rest of
/// `problem` must have been read.
void add_native_tests(Problem& problem, const Node& root, const fs::path& folder,
                      const Folders& generators, const std::vector<Test>& further_tests);

}  // namespace grader
