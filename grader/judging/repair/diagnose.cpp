#include "judging/repair/diagnose.hpp"

namespace grader {

bool may_diagnose(const Problem& /*problem*/, const Result& result) {
  return result.failed_test.has_value();
}

std::optional<Diagnosis> diagnose(DescribedProblem& /*problem*/, const Submission& /*submission*/,
                                  const Result& /*result*/, const DiagnoseOptions& /*options*/,
                                  const std::stop_token& /*stop*/) {
  return std::nullopt;
}

}  // namespace grader
