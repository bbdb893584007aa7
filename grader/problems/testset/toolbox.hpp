#pragma once

#include "languages/workshop.hpp"
#include "problems/model/problem.hpp"

namespace grader {

/// Builds a problem's own programs, each once. Safe to share between threads.
class Toolbox {
 public:
  explicit Toolbox(Workshop& workshop) : workshop_(workshop) {}

  /// Its source, with the headers that it may include.
  Submission source(const Tool& tool) const;

  const Recipe& recipe(const Tool& tool, const std::optional<Signature>& signature,
                       const std::stop_token& stop);

  /// Whether `program` is likely to need no compiler.
  bool is_built(const Recipe& recipe, const std::stop_token& stop);

  /// C++ that does not compile is tried as C++17 too. Throws JudgeError if that fails.
  const Program& program(const Recipe& recipe, const std::stop_token& stop);

 private:
  std::optional<Recipe> fallback_for(const Recipe& recipe, const std::stop_token& stop);

  Workshop& workshop_;
  OncePerKey<Recipe> recipes_;
  OncePerKey<Program> programs_;
};

/// The file name that its author gave it.
std::string name_of(const Recipe& recipe);

}  // namespace grader
