#pragma once

#include "problems/model/inferred_input.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

/// From the problem's validator if it can be, and otherwise from its statement and its stored
/// inputs. Empty if nothing fits them.
std::optional<InferredInput> infer_input(TestSet& tests, const std::stop_token& stop);

}  // namespace grader
