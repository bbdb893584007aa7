#include "problems/inference/probing/from_validator.hpp"

namespace grader {

std::optional<InferredInput> infer_from_validator(TestSet& /*tests*/, const Strings& /*inputs*/,
                                                  const std::stop_token& /*stop*/) {
  return std::nullopt;
}

}  // namespace grader
