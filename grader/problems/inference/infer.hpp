#pragma once

#include "problems/model/inferred_input.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

/// From the problem's validator if it can be, and otherwise as below. Empty if nothing fits. No
/// test that the problem keeps hidden has a part in it.
std::optional<InferredInput> infer_input(TestSet& tests, const std::stop_token& stop);

/// From the statement, if there is one. It accepts `inputs` and every stored test that is not
/// hidden, once they are tidied.
std::optional<InferredInput> infer_from_examples(TestSet& tests, Strings inputs,
                                                 const std::stop_token& stop);

/// The first of the stored tests that are not hidden, and a few of the generated ones, tidied. They
/// take at most about a megabyte.
Strings known_inputs(TestSet& tests, const std::stop_token& stop);

/// The first stored test that is not hidden, and that the description refuses even when tidied.
const Test* first_misfit(TestSet& tests, const input::Description& description,
                         const std::stop_token& stop);

}  // namespace grader
