#include "judging/judge/scorer.hpp"

#include <array>

namespace grader {

Scorer::Scorer(const Problem& problem, const std::vector<const Test*>& tests, bool whole)
    : problem_(problem), tests_(tests), marks_(tests.size()) {
  for (std::size_t i = 0; whole && i < problem.subtasks.size(); ++i)
    groups_.push_back({problem.subtasks[i].tally});
  const std::size_t root = groups_.size();
  groups_.push_back({root == 0 ? Tally{} : problem.tally});
  // A group takes its place among its parent's items with its first test, or else at the end.
  std::vector<bool> placed(root);
  const auto place = [&](std::size_t group) {
    while (group != root && !placed[group]) {
      placed[group] = true;
      const std::size_t parent = problem.subtasks[group].parent.value_or(root);
      groups_[parent].items.push_back({true, group});
      group = parent;
    }
  };
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const std::size_t group = root == 0 ? root : tests[i]->subtask;
    groups_.at(group).items.push_back({false, i});
    place(group);
  }
  for (std::size_t group = 0; group < root; ++group) place(group);
}

void Scorer::record(std::size_t test, const TestResult& result) {
  if (result.verdict == Verdict::skipped) return;
  const TestRules& rules = tests_[test]->rules();
  const bool passed = result.verdict == Verdict::ac;
  marks_[test].verdict = result.verdict;
  marks_[test].score = result.points.value_or(passed ? rules.points : rules.points_if_rejected);
  scores_are_stale_ = true;
  needs_are_stale_ |= !passed;
}

void Scorer::settle(std::size_t index) {
  Group& group = groups_[index];
  if (std::exchange(group.settled, true)) return;
  const Subtask* subtask = index + 1 < groups_.size() ? &problem_.subtasks[index] : nullptr;
  group.blocked = false;
  for (std::size_t i = 0; subtask != nullptr && i < subtask->needs.size(); ++i) {
    settle(subtask->needs[i]);
    group.blocked |= groups_[subtask->needs[i]].state == State::failed;
  }
  std::vector<double> scores;
  std::map<State, std::size_t> counts;
  group.reached = 0;
  for (const Item& item : group.items) {
    ++group.reached;
    State state = State::open;
    if (item.is_group) {
      settle(item.index);
      state = groups_[item.index].state;
    } else if (marks_[item.index].verdict != Verdict::skipped) {
      state = marks_[item.index].verdict == Verdict::ac ? State::passed : State::failed;
    }
    if (!item.is_group || problem_.subtasks[item.index].counts) {
      ++counts[state];
      scores.push_back(item.is_group ? groups_[item.index].score : marks_[item.index].score);
    }
    if (state == State::failed && group.tally.stops) break;
  }
  const Tally::Passes rule = group.tally.passes;
  const bool is_lost = rule == Tally::Passes::every ||
                       (rule == Tally::Passes::any && counts[State::failed] == scores.size());
  group.state = counts[State::open] > 0 ? State::open : State::passed;
  if (group.blocked || (counts[State::failed] > 0 && is_lost)) group.state = State::failed;
  if (group.tally.score != Tally::Score::all_or_nothing) {
    group.score = group.blocked ? 0 : group.tally.total(scores);
  } else {
    group.score = group.state == State::passed && subtask != nullptr ? subtask->points : 0;
  }
}

bool Scorer::outranks(std::size_t test, const Group& group) const {
  static constexpr std::array gravest_first{Verdict::je,  Verdict::rte, Verdict::mle,
                                            Verdict::tle, Verdict::ole, Verdict::wa};
  const auto rank_of = [&](std::size_t index) {
    const Verdict verdict = group.tally.worst ? marks_[index].verdict : Verdict::wa;
    return std::pair(std::find(gravest_first.begin(), gravest_first.end(), verdict), index);
  };
  return !group.telling || rank_of(test) < rank_of(*group.telling);
}

void Scorer::mark_needed(Group& group, bool needed) {
  group.telling.reset();
  for (std::size_t i = 0; i < group.items.size(); ++i) {
    const Item& item = group.items[i];
    // Samples come before every subtask, so none can be blocked when its turn comes.
    const bool is_sample = !item.is_group && tests_[item.index]->sample;
    const bool reached = needed && i < group.reached && (is_sample || !group.blocked);
    std::optional<std::size_t> failed;
    if (item.is_group) {
      mark_needed(groups_[item.index], reached);
      if (problem_.subtasks[item.index].counts) failed = groups_[item.index].telling;
    } else {
      Mark& mark = marks_[item.index];
      mark.needed = reached;
      if (reached && mark.verdict != Verdict::ac && mark.verdict != Verdict::skipped)
        failed = item.index;
    }
    if (failed && outranks(*failed, group)) group.telling = failed;
  }
  if (needed) return;
  group.blocked = true;
  group.score = 0;
}

void Scorer::refresh(bool for_scores) {
  if (!(for_scores ? scores_are_stale_ : needs_are_stale_)) return;
  for (Group& group : groups_) group.settled = false;
  for (std::size_t i = 0; i < groups_.size(); ++i) settle(i);
  mark_needed(groups_.back(), true);
  scores_are_stale_ = needs_are_stale_ = false;
}

bool Scorer::needs(std::size_t test) {
  refresh(false);
  return marks_[test].needed;
}

bool Scorer::passes() {
  refresh(true);
  return groups_.back().state == State::passed;
}

double Scorer::score(std::optional<std::size_t> subtask) {
  refresh(true);
  if (subtask || problem_.is_scored())
    return rounded_score(groups_.at(subtask.value_or(groups_.size() - 1)).score);
  return passes() ? problem_.best_score : 0;
}

std::optional<std::size_t> Scorer::decisive_test() {
  refresh(true);
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    if (marks_[i].needed && marks_[i].verdict == Verdict::je) return i;
  }
  if (passes() && score() >= rounded_score(problem_.best_score)) return std::nullopt;
  return groups_.back().telling;
}

void Scorer::fill(Result& result) {
  refresh(true);
  result.subtasks.clear();
  for (std::size_t i = 0; i + 1 < groups_.size(); ++i) {
    const Subtask& subtask = problem_.subtasks[i];
    const Group& group = groups_[i];
    Verdict verdict = group.state == State::passed ? Verdict::ac : Verdict::skipped;
    if (group.telling) verdict = marks_[*group.telling].verdict;
    if (!subtask.listed) continue;
    result.subtasks.push_back({subtask.name, rounded_score(subtask.points),
                               group.blocked ? Verdict::skipped : verdict, score(i)});
  }
  result.points = score();
  result.best_points = rounded_score(problem_.best_score);
}

}  // namespace grader
