#include "judge/scoreboard.hpp"

namespace grader {

Scoreboard::Scoreboard(const Problem& problem, const std::vector<const Test*>& tests)
    : problem_(problem), tests_(tests), groups_(std::max<std::size_t>(problem.subtasks.size(), 1)) {
  for (const Test* test : tests) ++groups_.at(test->subtask).size;
}

void Scoreboard::record(std::size_t test, Verdict verdict) {
  Group& group = groups_[tests_[test]->subtask];
  if (verdict == Verdict::ac) {
    ++group.passed;
  } else if (verdict != Verdict::skipped && test < group.first_failed.value_or(tests_.size())) {
    group.first_failed = test;
    group.verdict = verdict;
  }
}

std::vector<bool> Scoreboard::blocked() const {
  std::vector<bool> found(groups_.size());
  for (std::size_t i = 0; i < problem_.subtasks.size(); ++i) {
    for (const std::size_t other : problem_.subtasks[i].needs) {
      if (found[other] || groups_[other].first_failed) found[i] = true;
    }
  }
  return found;
}

bool Scoreboard::needs(std::size_t test) const {
  const std::size_t subtask = tests_[test]->subtask;
  // Samples come before every subtask, so none can be blocked when its turn comes.
  return test <= groups_[subtask].first_failed.value_or(test) &&
         (tests_[test]->sample || !blocked()[subtask]);
}

std::optional<std::size_t> Scoreboard::decisive_test() const {
  std::optional<std::pair<bool, std::size_t>> best;
  for (const Group& group : groups_) {
    if (!group.first_failed || !needs(*group.first_failed)) continue;
    const std::pair rank(group.verdict != Verdict::je, *group.first_failed);
    if (!best || rank < *best) best = rank;
  }
  return best ? std::optional(best->second) : std::nullopt;
}

std::vector<SubtaskResult> Scoreboard::subtasks() const {
  const std::vector<bool> is_blocked = blocked();
  std::vector<SubtaskResult> results;
  for (std::size_t i = 0; const Subtask& subtask : problem_.subtasks) {
    const Group& group = groups_[i];
    const Verdict own = group.passed == group.size ? Verdict::ac : group.verdict;
    results.push_back({subtask.name, subtask.points, is_blocked[i++] ? Verdict::skipped : own});
  }
  return results;
}

}  // namespace grader
