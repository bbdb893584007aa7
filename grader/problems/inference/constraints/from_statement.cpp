#include "problems/inference/constraints/from_statement.hpp"

namespace grader {

std::optional<InferredInput> infer_from_statement(const std::string& /*statement*/,
                                                  const Strings& /*inputs*/,
                                                  const std::optional<Signature>& /*signature*/) {
  return std::nullopt;
}

}  // namespace grader
