#include "problems/inference/infer.hpp"

#include "problems/inference/constraints/from_statement.hpp"
#include "problems/inference/probing/from_validator.hpp"
#include "problems/model/statement.hpp"

namespace grader {
namespace {

Strings stored_inputs(TestSet& tests, const std::stop_token& stop) {
  Strings inputs;
  for (const Test& test : tests.problem().tests) {
    if (std::holds_alternative<StoredInput>(test.input) ||
        std::holds_alternative<LiteralInput>(test.input))
      inputs.push_back(tests.input_of(test, stop).text());
  }
  return inputs;
}

}  // namespace

std::optional<InferredInput> infer_input(TestSet& tests, const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  const Strings inputs = stored_inputs(tests, stop);
  if (auto inferred = infer_from_validator(tests, inputs, stop)) return inferred;
  const std::string statement = problem.statements.empty()
                                    ? problem.brought_statement
                                    : text_of(problem.statements, problem, Locale::en);
  return infer_from_statement(statement, inputs, problem.signature());
}

}  // namespace grader
