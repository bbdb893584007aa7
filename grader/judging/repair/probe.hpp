#pragma once

// What the unchanged program does on each example.

#include "judging/repair/examples.hpp"
#include "judging/variants/variables.hpp"

namespace grader::repair {

struct Observation {
  Example* example = nullptr;
  double score = 0;
  JobResult run;
  bool is_traced = false;  ///< its events are all that there were, and not each statement once

  bool passes() const { return score >= 1; }
};

/// Where a value is noted.
struct ValuePlace {
  std::string_view name;  ///< such as `sum` or `best[i]`
  const Variable* variable = nullptr;
  const SyntaxNode* node = nullptr;
  ValueKind kind = ValueKind::unknown;
};

struct Probe {
  std::vector<const SyntaxNode*> statements;  ///< by the numbers in events
  std::vector<ValuePlace> places;             ///< likewise

  std::vector<Observation> observations;

  /// How well running that statement goes with failing, from 0 to 1: Ochiai's coefficient.
  std::map<const SyntaxNode*, double> suspicion;
};

/// A source that tells what it reaches and sets. Fills in the statements and the places.
std::string probed_source(const SyntaxTree& tree, const Variables& variables, Probe& probe);

/// Runs the examples that there are, and sets their step limits. It observes nothing if the source
/// cannot be instrumented.
Probe probe(const Subject& subject, const SyntaxTree& tree, const Variables& variables,
            Examples& examples, InputRunner& runner, const std::stop_token& stop);

}  // namespace grader::repair
