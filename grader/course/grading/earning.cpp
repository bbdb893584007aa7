#include "course/grading/earning.hpp"

namespace grader {
namespace {

double as_fraction(std::int64_t share) {
  return static_cast<double>(share) / LateRule::everything;
}

double fraction_of(double part, double whole) {
  return whole > 0 && part > 0 ? part / whole : 0;
}

/// Halves are rounded up, even where a binary fraction falls just short of one.
Points points_for(double fraction, const Task& task) {
  constexpr double slack = 1e-6;
  return {std::llround(static_cast<double>(task.points.hundredths) * fraction + slack)};
}

/// A student's own tests earn nothing just by passing the correct version.
bool counts_tests(const Task& task) {
  return task.partial == PartialCredit::tests &&
         !std::holds_alternative<TestWritingProblem>(task.problem.kind);
}

double fraction_earned(const Credit::Lenient& outcome, const Summary& summary, const Task& task) {
  // A package's checker may accept an answer, and still give it only some of the points.
  const bool is_short = outcome.score < summary.max_score && std::isfinite(summary.max_score);
  if (outcome.verdict == Verdict::ac && !is_short) return 1;
  if (counts_tests(task)) return fraction_of(outcome.passed, summary.tests);
  return task.partial == PartialCredit::none ? 0 : fraction_of(outcome.score, summary.max_score);
}

double with_whitespace_share(double strict, double lenient, const Task& task) {
  return strict + std::max(lenient - strict, 0.0) * as_fraction(task.whitespace_share);
}

/// The fraction of the task's points that each subtask earned. Empty if they do not count apart.
std::vector<double> fractions_by_subtask(const Mark& mark, const Task& task) {
  std::vector<double> fractions;
  if (!mark.points || !mark.summary || task.partial == PartialCredit::none ||
      (counts_tests(task) && task.problem.framework() == nullptr))
    return fractions;
  const Credit& credit = mark.summary->credit;
  const std::size_t count = credit.parts.size();
  const bool is_eased = credit.lenient && credit.lenient->parts.size() == count;
  for (std::size_t i = 0; i < count; ++i) {
    const double score =
        with_whitespace_share(credit.parts[i], is_eased ? credit.lenient->parts[i] : 0, task);
    fractions.push_back(counts_tests(task)
                            ? fraction_of(score > 0 ? 1 : 0, static_cast<double>(count))
                            : fraction_of(score, mark.summary->max_score));
  }
  return fractions;
}

struct BestPart {
  double earned = 0;
  double kept = 0;                       ///< after the late penalty
  std::optional<std::size_t> attempt{};  ///< empty for the best one
};

std::vector<BestPart> best_parts(const Mark& best, const std::vector<Mark>& attempts,
                                 const Task& task) {
  constexpr double noise = 1e-9;
  const auto kept = [](const Mark& mark) { return 1 - as_fraction(mark.share_lost); };
  std::vector<BestPart> parts;
  for (const double earned : fractions_by_subtask(best, task))
    parts.push_back({earned, earned * kept(best)});
  for (std::size_t attempt = 0; attempt < attempts.size(); ++attempt) {
    const std::vector<double> own = fractions_by_subtask(attempts[attempt], task);
    // On a server, it may have been judged by a version with other subtasks.
    if (own.size() != parts.size()) continue;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const BestPart rival{own[i], own[i] * kept(attempts[attempt]), attempt};
      if (rival.kept > parts[i].kept + noise) parts[i] = rival;
    }
  }
  return parts;
}

}  // namespace

Mark mark_of_result(const Summary& summary, const Lateness& late, const Task& task) {
  Mark mark;
  mark.standing = summary.verdict == Verdict::je ? Standing::judge_error : Standing::graded;
  mark.summary = summary;
  mark.lateness = late.by;
  mark.share_lost = late.share_lost;
  if (summary.verdict == Verdict::je) return mark;
  const std::optional<Credit::Lenient>& lenient = summary.credit.lenient;
  const double strict =
      fraction_earned({summary.verdict, summary.score, summary.passed}, summary, task);
  const double eased =
      with_whitespace_share(strict, lenient ? fraction_earned(*lenient, summary, task) : 0, task);
  if (lenient && eased > strict) {
    mark.notes.push_back(
        tr("On {} only the whitespace of the output is wrong. That earns {}% of the credit.",
           counted(lenient->passed - summary.passed, "test"),
           to_string(Points{task.whitespace_share})));
  }
  mark.earned = points_for(eased, task);
  mark.points = mark.earned.share(LateRule::everything - mark.share_lost, LateRule::everything);
  return mark;
}

std::set<std::size_t> take_best_subtasks(Mark& best, const std::vector<Mark>& attempts,
                                         const Task& task) {
  BestPart sum;
  std::set<std::size_t> others;
  for (const BestPart& part : best_parts(best, attempts, task)) {
    sum.earned += part.earned;
    sum.kept += part.kept;
    if (part.attempt) others.insert(*part.attempt);
  }
  const Points points = std::min(points_for(sum.kept, task), task.points);
  if (others.empty() || points <= best.points) return {};
  best.points = points;
  best.earned = std::min(points_for(sum.earned, task), task.points);
  for (const std::size_t other : others) {
    best.lateness = std::max(best.lateness, attempts[other].lateness);
    best.share_lost = std::max(best.share_lost, attempts[other].share_lost);
  }
  best.notes.push_back(
      tr("Other attempts add to this one: each subtask or unit test counts with its best score, "
         "after that attempt's own late penalty."));
  return others;
}

void keep_less_late(Mark& best, const std::vector<Mark>& attempts, const Task& task,
                    const Assignment& assignment) {
  if (assignment.rubric.empty() || !takes_best(assignment.attempt)) return;
  std::set<std::int64_t> shares;
  for (const Mark& mark : attempts) {
    if (mark.points && mark.share_lost < best.share_lost) shares.insert(mark.share_lost);
  }
  for (const std::int64_t share : shares) {
    std::vector<Mark> early = attempts;
    std::erase_if(early, [&](const Mark& mark) { return !mark.points || mark.share_lost > share; });
    Mark& kept = best.less_late.emplace_back(std::ranges::max(
        early, {}, [](const Mark& mark) { return std::pair(mark.points, -mark.share_lost); }));
    if (assignment.attempt == AttemptRule::best_subtasks) take_best_subtasks(kept, early, task);
    kept.notes.push_back(
        tr("An earlier attempt counts, since the later one's penalty on the rubric would lower the "
           "total."));
  }
}

}  // namespace grader
