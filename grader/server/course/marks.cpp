#include "server/course/marks.hpp"

#include "classroom/marking.hpp"

namespace grader::server {
namespace {

struct Timed {
  const Try* entry = nullptr;
  Lateness late;
};

Mark mark_of_try(const Timed& timed, const Task& task) {
  const Judging& judging = timed.entry->judging;
  Mark mark = mark_of_result({"",
                              judging.verdict,
                              judging.score,
                              judging.max_score,
                              judging.passed,
                              {},
                              "",
                              "",
                              judging.tests},
                             timed.late, task);
  mark.submitted = timed.entry->submitted;
  return mark;
}

std::vector<Timed> contenders(std::vector<Timed> tries, AttemptRule rule) {
  // The latest first for a rule that wants the latest, which then finds each rival at once.
  if (rule != AttemptRule::first) std::reverse(tries.begin(), tries.end());
  keep_contenders(
      tries, rule, [](const Timed& a, const Timed& b) { return a.entry->id < b.entry->id; },
      [](const auto&... /*dropped*/) {});
  return tries;
}

/// Of those that have a verdict.
Mark counted_mark(std::vector<Timed> tries, const Task& task, AttemptRule rule, Cell& cell) {
  std::erase_if(tries, [](const Timed& timed) { return !timed.entry->has_verdict(); });
  Mark best;
  for (const Timed& timed : contenders(std::move(tries), rule)) {
    Mark mark = mark_of_try(timed, task);
    if (best.summary && std::pair(mark.points, mark.summary->passed) <=
                            std::pair(best.points, best.summary->passed))
      continue;
    best = std::move(mark);
    cell.submission = timed.entry->id;
    cell.verdict = timed.entry->judging.verdict;
  }
  return best;
}

/// A mark stays open while a submission without a verdict could count. A judge error must cost
/// nothing, so it holds only a mark that it could raise.
void leave_open(const std::vector<Timed>& tries, const Task& task, AttemptRule rule, Mark& mark) {
  for (const Timed& timed : contenders(tries, rule)) {
    const Points most =
        task.points.share(LateRule::everything - timed.late.share_lost, LateRule::everything);
    const bool could_raise = mark.points < most;
    if (timed.entry->has_verdict() || (!could_raise && rule == AttemptRule::best)) continue;
    const bool waits = timed.entry->is_waiting();
    mark.notes.push_back(
        waits ? tr("A submission is still being judged.", "채점 중인 제출이 있습니다.")
              : tr("The judge failed on a submission, which awaits a rejudge.",
                   "채점 오류가 난 제출이 재채점을 기다리고 있습니다."));
    if (!waits && !could_raise) return;
    mark.standing = waits ? Standing::held : Standing::judge_error;
    mark.points.reset();
    return;
  }
}

Mark mark_and_cell(std::vector<Timed> tries, const Task& task, const Assignment& rules,
                   const std::string& version, Cell& cell) {
  const std::string terms =
      Terms{{}, task.partial == PartialCredit::tests, task.languages, task.forbidden}.rules();
  for (const auto& [entry, late] : tries) {
    cell.attempts +=
        entry->counts_to_limit() || (entry->is_attempt() && !rules.max_attempts) ? 1 : 0;
    cell.waiting += entry->is_waiting() ? 1 : 0;
    cell.judge_errors += !entry->is_waiting() && !entry->has_verdict() ? 1 : 0;
    const bool is_current =
        entry->judging.version == version && (!rules.source || entry->judging.rules == terms);
    cell.outdated += entry->has_verdict() && !is_current ? 1 : 0;
  }
  // Where attempts are counted, a compile error is none, so it must not be the first or the last.
  if (rules.max_attempts && cell.attempts + cell.judge_errors > 0) {
    std::erase_if(tries,
                  [](const Timed& timed) { return timed.entry->judging.verdict == Verdict::ce; });
  }
  Mark mark = counted_mark(tries, task, rules.attempt, cell);
  cell.points = mark.points;
  cell.is_late = mark.lateness.has_value();
  if (cell.waiting + cell.judge_errors > 0) leave_open(tries, task, rules.attempt, mark);
  if (mark.standing == Standing::missing) mark.points = Points{};
  return mark;
}

std::map<std::string, std::vector<Timed>> by_problem(const User& student,
                                                     const std::vector<Try>& tries,
                                                     const Scheduled& scheduled) {
  const std::optional<Moment> deadline = scheduled.deadline_of(student);
  constexpr int unlimited = std::numeric_limits<int>::max();
  const int most =
      student.teaches() ? unlimited : scheduled.rules->max_attempts.value_or(unlimited);
  std::map<std::string, std::vector<Timed>> sorted;
  std::map<std::string, int> used;
  for (const Try& entry : tries) {
    if (scheduled.id() != 0 && entry.assignment != scheduled.id()) continue;
    // The limit may have been higher when it came.
    if (used[entry.problem] >= most) continue;
    if (entry.counts_to_limit()) ++used[entry.problem];
    sorted[entry.problem].push_back(
        {&entry, lateness_of(entry.submitted, deadline, scheduled.rules->late)});
  }
  return sorted;
}

void adjust(const Adjustment& adjustment, const Assignment& rules, Marked& marked) {
  const auto points =
      adjustment.hundredths ? std::optional(Points{*adjustment.hundredths}) : std::nullopt;
  if (adjustment.problem.empty()) {
    marked.grade.comment = adjustment.comment;
    marked.grade.total = points;
    marked.grade.overridden = points.has_value();
  }
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    if (rules.tasks[i].problem.id != adjustment.problem) continue;
    Mark& mark = marked.grade.marks[i];
    mark.comment = adjustment.comment;
    if (!points) continue;
    mark.points = marked.cells[i].points = points;
    mark.overridden = marked.cells[i].by_hand = true;
  }
}

Showing contest_showing(const std::vector<Timed>& tries, Moment start) {
  Showing showing;
  for (const auto& [entry, late] : tries) {
    if (late.by || entry->submitted < start) continue;
    if (!entry->has_verdict()) {
      ++showing.pending;
    } else if (entry->is_attempt()) {
      ++showing.attempts;
      if (entry->judging.verdict != Verdict::ac) continue;
      showing.solved = std::chrono::floor<std::chrono::minutes>(entry->submitted - start).count();
      break;
    }
  }
  return showing;
}

}  // namespace

Marked marks_of(const User& student, const std::vector<Try>& tries,
                const std::vector<Adjustment>& adjustments, const Scheduled& scheduled,
                const Syllabus& syllabus) {
  const Assignment& rules = *scheduled.rules;
  auto sorted = by_problem(student, tries, scheduled);
  Marked marked;
  marked.grade.id = student.login;
  marked.grade.name = student.name;
  for (const Task& task : rules.tasks) {
    const std::string& id = task.problem.id;
    marked.grade.marks.push_back(mark_and_cell(
        sorted[id], task, rules, syllabus.offer(id)->record.version, marked.cells.emplace_back()));
    const auto is_sent_here = [&](const Try& one) {
      return one.problem == id && one.assignment == scheduled.id();
    };
    if (rules.max_attempts && std::ranges::count_if(tries, is_sent_here) > std::ssize(sorted[id])) {
      marked.grade.marks.back().notes.push_back(
          tr("Submissions past the limit on attempts do not count.",
             "제출 횟수 제한을 넘은 제출은 반영하지 않습니다."));
    }
  }
  for (const Adjustment& adjustment : adjustments) adjust(adjustment, rules, marked);
  for (std::size_t i = 0; i < marked.cells.size(); ++i) {
    marked.cells[i].is_open = !marked.grade.marks[i].points;
    marked.so_far = marked.so_far + marked.cells[i].points.value_or(Points{});
  }
  add_up(marked.grade, rules.missing_is_zero);
  if (marked.grade.overridden) marked.so_far = *marked.grade.total;
  return marked;
}

Marked marks_of(Sql& sql, const User& student, const Scheduled& scheduled,
                const Syllabus& syllabus) {
  const auto id = scheduled.id() == 0 ? std::nullopt : std::optional(scheduled.id());
  return marks_of(student, tries_of(sql, student.id, id),
                  adjustments_of(sql, scheduled.id(), student.id), scheduled, syllabus);
}

Score score_of(const User& student, std::vector<Try> tries,
               const std::vector<Adjustment>& adjustments, const Scheduled& scheduled,
               const Syllabus& syllabus, std::optional<Moment> frozen) {
  constexpr int minutes_for_a_rejection = 20;
  const Assignment& rules = *scheduled.rules;
  for (Try& entry : tries) {
    if (frozen && entry.submitted >= *frozen) entry.judging = {};
  }
  Score score;
  if (rules.board != Board::icpc) {
    const Marked marked = marks_of(student, tries, adjustments, scheduled, syllabus);
    for (const Cell& cell : marked.cells)
      score.problems.push_back({cell.points, cell.attempts - cell.waiting, cell.waiting, {}});
    score.points = marked.so_far;
    return score;
  }
  auto sorted = by_problem(student, tries, scheduled);
  for (const Task& task : rules.tasks) {
    const Showing& showing =
        score.problems.emplace_back(contest_showing(sorted[task.problem.id], *rules.opens));
    if (!showing.solved) continue;
    ++score.solved;
    score.penalty += *showing.solved + minutes_for_a_rejection * (showing.attempts - 1);
    score.last_solved = std::max(score.last_solved, *showing.solved);
  }
  return score;
}

}  // namespace grader::server
