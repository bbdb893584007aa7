#pragma once

// Whether the problem's own solutions stand behind an input that its validator accepts.

#include "problems/testset/test_set.hpp"

namespace grader {

struct ReferenceAnswer {
  Blob output;
  bool is_easy = false;  ///< it took at most half the time limit, and 3/4 of the memory limit
};

/// Empty if the reference fails within a submission's limits, or the checker refuses its output.
std::optional<ReferenceAnswer> reference_answer(TestSet& tests, const Blob& input,
                                                const std::stop_token& stop);

/// A validator may overlook a guarantee, such as that the answer fits in 32 bits. That shows when
/// another right solution of the problem fails too, or the reference has undefined behaviour.
bool is_disputed(TestSet& tests, const TestData& data, const std::stop_token& stop);

}  // namespace grader
