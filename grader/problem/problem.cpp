#include "problem/problem.hpp"

namespace grader {

Limits Problem::limits(const Config& config) const {
  Limits result = config.limits;
  result.time = time_limit.value_or(result.time);
  result.memory = memory_limit.value_or(result.memory);
  result.output = output_limit.value_or(result.output);
  return result;
}

void Problem::compare_by(Comparison chosen) {
  comparison = chosen;
  if (!signature) return;
  comparison.kind = Comparison::Kind::json;
  if (chosen.kind == Comparison::Kind::floats) return;
  comparison.tolerance = signature->returns.scalar == Type::Scalar::real ? default_tolerance : 0;
}

}  // namespace grader
