#pragma once

#include "problems/model/inferred_input.hpp"

namespace grader {

/// From the shape of the known inputs, and the bounds that the statement gives in Korean or
/// English. The statement is Markdown, and may be empty. The result accepts every one of `inputs`.
std::optional<InferredInput> infer_from_statement(const std::string& statement,
                                                  const Strings& inputs,
                                                  const std::optional<Signature>& signature);

}  // namespace grader
