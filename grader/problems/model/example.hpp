#pragma once

#include "problems/model/tool.hpp"

namespace grader {

/// What a solution must get on some of the tests. Verdicts are codes such as `WA`.
struct Demand {
  Strings permitted{};        ///< on each of them; empty for all
  Strings required{};         ///< on at least one; empty for none
  std::vector<bool> tests{};  ///< empty for every test
  std::string message{};      ///< that the checker says on at least one
  std::optional<std::pair<double, double>> score{};
  std::vector<std::size_t> subtasks{};  ///< whose scores are meant; empty for the whole
  bool bounds_time = false;             ///< a derived time limit must leave it room there

  bool covers(std::size_t test) const { return tests.empty() || tests[test]; }
};

/// A solution that comes with the problem, and what it is meant to get.
struct ExampleSubmission {
  Tool program;
  std::string name;  ///< such as `wrong_answer/greedy.cpp`

  /// Overall verdicts, `partial`, `rejected`, or `passing` for what the package's own rules accept
  /// with some points. It does as expected if it gets one of these, or if it has demands and meets
  /// them all.
  Strings outcomes{};
  std::vector<Demand> demands{};
  std::string label{};  ///< both in a word or two; empty if nothing says what it should get
};

/// What the folders of a problem set's `submissions/` expect.
inline const std::map<std::string, std::string>& verdict_folders() {
  static const std::map<std::string, std::string> by_folder{{"accepted", "AC"},
                                                            {"wrong_answer", "WA"},
                                                            {"time_limit_exceeded", "TLE"},
                                                            {"run_time_error", "RTE"},
                                                            {"memory_limit_exceeded", "MLE"},
                                                            {"output_limit_exceeded", "OLE"},
                                                            {"compile_error", "CE"},
                                                            {"partially_accepted", "partial"},
                                                            {"rejected", "rejected"}};
  return by_folder;
}

}  // namespace grader
