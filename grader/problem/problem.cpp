#include "problem/problem.hpp"

namespace grader {

bool GeneratedInput::is_seeded() const {
  return contains(join(arguments, " "), "{seed}");
}

Strings GeneratedInput::expanded() const {
  Strings words;
  for (const std::string& word : arguments)
    words.push_back(replace_all(word, "{seed}", std::to_string(seed)));
  return words;
}

Strings reveal_names() {
  return {"verdict", "samples", "counterexample", "everything"};
}

Limits Problem::limits(const Config& config) const {
  Limits result = config.limits;
  result.time = time_limit.value_or(result.time);
  result.memory = memory_limit.value_or(result.memory);
  result.output = output_limit.value_or(result.output);
  return result;
}

std::string Problem::kind() const {
  if (interactor) return "interactive";
  if (signature) return "function";
  return checker ? "checker" : "standard";
}

void Problem::compare_by(Comparison chosen) {
  comparison = chosen;
  if (!signature) return;
  comparison.kind = Comparison::Kind::json;
  if (chosen.kind == Comparison::Kind::floats) return;
  comparison.tolerance = signature->returns.scalar == Type::Scalar::real ? default_tolerance : 0;
}

}  // namespace grader
