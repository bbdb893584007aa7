#pragma once

// All that a worker is told of a job. It needs no database.

#include "classroom/forbidden.hpp"
#include "problem/problem.hpp"

namespace grader::server {

/// A submission's files and language, without any configuration.
struct Solution {
  std::vector<SourceFile> files;
  std::string language;
  bool language_guessed = false;
};

/// JSON, which the database keeps.
std::string pack_solution(const Solution& source);
Solution unpack_solution(const std::string& packed);

/// What an assignment changes about judging.
struct Terms {
  Reveal feedback = Reveal::counterexample;
  bool runs_all = false;
  Strings languages{};
  Forbidden forbidden{};

  /// Equal for terms that give equal verdicts and scores. With `runs_all`, it starts with `+`.
  std::string rules() const;
};

struct Order {
  std::string version;
  Terms terms;
  Solution source;
};

}  // namespace grader::server
