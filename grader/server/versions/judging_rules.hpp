#pragma once

#include "course/grading/forbidden.hpp"
#include "problems/model/problem.hpp"

namespace grader::server {

/// What an assignment changes about judging.
struct JudgingRules {
  Reveal feedback = Reveal::counterexample;
  bool runs_all = false;
  Strings languages{};
  Forbidden forbidden{};

  /// Equal for rules that give equal verdicts and scores. With `runs_all`, it starts with `+`.
  std::string digest() const;
};

}  // namespace grader::server
