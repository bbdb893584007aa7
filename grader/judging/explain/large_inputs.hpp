#pragma once

// The largest inputs of a description that no author has made tests from.

#include "problems/testset/test_set.hpp"

namespace grader {

struct LargeInput {
  Test test;  ///< that has this input
  Blob input;
  bool is_full = false;  ///< it does come near the bounds
};

/// Those that most often show a slow program come first. They are reduced where the full size
/// would take long to make. There are none if the bounds allow inputs far larger than any judge's.
std::vector<input::Style> large_styles(TestSet& tests, const std::stop_token& stop);

/// Whether those need not be reduced.
bool is_affordable_at_full_size(TestSet& tests, const std::stop_token& stop);

/// Empty if there is no such input, or a validator refuses it. Either outcome is cached.
std::optional<LargeInput> large_input(TestSet& tests, const input::Style& style,
                                      const std::stop_token& stop);

}  // namespace grader
