#pragma once

#include "language/workshop.hpp"
#include "problem/problem.hpp"

namespace grader {

struct TestData {
  Blob input;  ///< sealed
  Blob answer;
};

/// Makes a problem's tests as they are asked for, running its generators and its reference solution
/// in the sandbox, and keeps them in the cache. Safe to share between threads.
class TestSet {
 public:
  TestSet(const Problem& problem, Workshop& workshop) : problem_(problem), workshop_(workshop) {}

  /// Throws JudgeError if one of the problem's programs fails, and InputError for a bad file.
  TestData load(const Test& test, const std::stop_token& stop);

 private:
  Blob input_of(const Test& test, const std::stop_token& stop);
  Blob answer_of(const Test& test, const Blob& input, const std::stop_token& stop);
  const Recipe& recipe_of(const Tool& tool, const std::optional<Signature>& signature,
                          const std::stop_token& stop);
  Blob output_of(const Recipe& recipe, const Strings& arguments, const Blob& input,
                 const Test& test, const std::stop_token& stop);

  const Problem& problem_;
  Workshop& workshop_;
  OncePerKey<Recipe> recipes_;
  OncePerKey<Program> programs_;
};

}  // namespace grader
