#pragma once

#include "judging/judge/result.hpp"
#include "problems/model/problem.hpp"

namespace grader {

/// Works out from the results so far, in whatever order they came, which tests still matter and
/// what the subtasks are worth. A problem without subtasks is judged up to its first failure.
class Scorer {
 public:
  /// `tests` are in judging order, and must outlive it. Unless they are `whole`, subtasks do not
  /// apply.
  Scorer(const Problem& problem, const std::vector<const Test*>& tests, bool whole = true);

  void record(std::size_t test, const TestResult& result);

  /// False once its group has stopped at an earlier failure, or needs a group that has failed.
  bool needs(std::size_t test);

  /// The test whose verdict is the overall one: the first or the worst that failed, unless a JE
  /// leaves the score unknown. Empty if none failed, or if the problem's rules forgive those that
  /// did.
  std::optional<std::size_t> decisive_test();

  /// Whether it passes by the problem's own rules, as a package's may with a partial score.
  bool passes();

  /// Of a subtask, or of the whole.
  double score(std::optional<std::size_t> subtask = std::nullopt);

  /// Gives `result` its subtasks and their points.
  void fill(Result& result);

 private:
  enum class State { open, passed, failed };

  struct Item {
    bool is_group = false;
    std::size_t index = 0;
  };

  struct Group {
    Tally tally;
    std::vector<Item> items{};  ///< in judging order

    // As far as is known:
    bool settled = false;
    bool blocked = false;
    std::size_t reached = 0;  ///< how many of its items it gets to
    State state = State::open;
    double score = 0;
    std::optional<std::size_t> telling{};  ///< the failed test whose verdict is its own
  };

  struct Mark {
    Verdict verdict = Verdict::skipped;
    double score = 0;
    bool needed = true;
  };

  bool outranks(std::size_t test, const Group& group) const;
  void settle(std::size_t index);
  void mark_needed(Group& group, bool needed);
  void refresh(bool for_scores);

  const Problem& problem_;
  const std::vector<const Test*>& tests_;
  std::vector<Group> groups_;  ///< one for each subtask, and then the whole
  std::vector<Mark> marks_;
  bool scores_are_stale_ = true;
  bool needs_are_stale_ = true;
};

}  // namespace grader
