#pragma once

// The examples of a function problem: a table as on Programmers, or `Input:` and `Output:` as on
// LeetCode.

#include "problems/import/imported_problem.hpp"
#include "problems/import/page.hpp"

namespace grader {

struct ExampleCalls {
  Signature signature;  ///< with the narrowest types that hold the examples
  std::vector<ImportedSample> samples;
};

/// Empty if the page has none. Throws InputError for an example that cannot be read.
std::optional<ExampleCalls> example_calls(const StatementPage& page);

}  // namespace grader
