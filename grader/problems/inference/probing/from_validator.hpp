#pragma once

#include "problems/model/inferred_input.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

/// From what the problem's testlib validator reads, and the bounds that it asks for. The result
/// accepts every one of `inputs` that the validator does. Empty if none can be inferred, which
/// another try would not change. A fault of the machine or the settings throws Error.
std::optional<InferredInput> infer_from_validator(TestSet& tests, const Strings& inputs,
                                                  const std::stop_token& stop);

}  // namespace grader
