#pragma once

#include "judge/result.hpp"
#include "problem/problem.hpp"

namespace grader {

/// Works out from the verdicts so far, in whatever order they came, which tests still matter and
/// what the subtasks are worth. A problem without subtasks counts as one.
class Scoreboard {
 public:
  /// `tests` are in judging order, and must outlive it.
  Scoreboard(const Problem& problem, const std::vector<const Test*>& tests);

  void record(std::size_t test, Verdict verdict);

  /// False once an earlier test has failed, in its subtask or in one which that needs.
  bool needs(std::size_t test) const;

  /// The test whose verdict is the overall one: the first that failed, unless a JE leaves the score
  /// unknown. Empty if none failed.
  std::optional<std::size_t> decisive_test() const;

  std::vector<SubtaskResult> subtasks() const;

 private:
  struct Group {
    std::size_t size = 0;
    std::size_t passed = 0;
    std::optional<std::size_t> first_failed;
    Verdict verdict = Verdict::skipped;
  };

  /// Whether each subtask needs, directly or not, one that has failed.
  std::vector<bool> blocked() const;

  const Problem& problem_;
  const std::vector<const Test*>& tests_;
  std::vector<Group> groups_;
};

}  // namespace grader
