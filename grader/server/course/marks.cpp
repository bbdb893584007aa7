#include "server/course/marks.hpp"

#include "course/grading/marking.hpp"

namespace grader::server {
namespace {

struct TimedSubmission {
  const SubmissionSummary* submission = nullptr;
  Lateness late;
};

bool needs_credit(const Task& task, AttemptRule rule) {
  return task.whitespace_share > 0 || rule == AttemptRule::best_subtasks;
}

Mark mark_of_submission(const TimedSubmission& timed, const Task& task, AttemptRule rule) {
  const Judging& judging = timed.submission->judging;
  const bool has_credit = needs_credit(task, rule) && !judging.credit.empty();
  Mark mark = mark_of_result({"",
                              judging.verdict,
                              judging.score,
                              judging.max_score,
                              judging.passed,
                              {},
                              "",
                              "",
                              judging.tests,
                              HintLevel::none,
                              has_credit ? from_record<Credit>(judging.credit) : Credit{}},
                             timed.late, task);
  mark.submitted = timed.submission->submitted;
  return mark;
}

std::vector<TimedSubmission> contenders(std::vector<TimedSubmission> submissions,
                                        AttemptRule rule) {
  // The latest first for a rule that wants the latest, which then finds each rival at once.
  if (rule != AttemptRule::first) std::reverse(submissions.begin(), submissions.end());
  keep_contenders(
      submissions, rule,
      [](const TimedSubmission& a, const TimedSubmission& b) {
        return a.submission->id < b.submission->id;
      },
      [](const auto&... /*dropped*/) {});
  return submissions;
}

/// Of those that have a verdict.
Mark counted_mark(std::vector<TimedSubmission> submissions, const Task& task,
                  const Assignment& rules, GradebookCell& cell) {
  const AttemptRule rule = rules.attempt;
  std::erase_if(submissions,
                [](const TimedSubmission& timed) { return !timed.submission->has_verdict(); });
  Mark best;
  std::vector<Mark> all;
  for (const TimedSubmission& timed : contenders(std::move(submissions), rule)) {
    Mark mark = mark_of_submission(timed, task, rule);
    if (takes_best(rule)) all.push_back(mark);
    if (best.summary && std::pair(mark.points, mark.summary->passed) <=
                            std::pair(best.points, best.summary->passed))
      continue;
    best = std::move(mark);
    cell.submission = timed.submission->id;
    cell.verdict = timed.submission->judging.verdict;
  }
  if (rule == AttemptRule::best_subtasks && !all.empty()) take_best_subtasks(best, all, task);
  keep_less_late(best, all, task, rules);
  return best;
}

/// A mark stays open while a submission without a verdict could count. A judge error must cost
/// nothing, so it holds only a mark that it could raise.
void leave_open(const std::vector<TimedSubmission>& submissions, const Task& task, AttemptRule rule,
                Mark& mark) {
  for (const TimedSubmission& timed : contenders(submissions, rule)) {
    const Points most =
        task.points.share(LateRule::everything - timed.late.share_lost, LateRule::everything);
    const bool could_raise =
        mark.points < (rule == AttemptRule::best_subtasks && most > Points{} ? task.points : most);
    if (timed.submission->has_verdict() || (!could_raise && takes_best(rule))) continue;
    const bool waits = timed.submission->is_waiting();
    mark.notes.push_back(waits ? tr("A submission is still being judged.")
                               : tr("The judge failed on a submission, which awaits a rejudge."));
    if (!waits && !could_raise) return;
    mark.standing = waits ? Standing::held : Standing::judge_error;
    mark.points.reset();
    return;
  }
}

Mark mark_and_cell(std::vector<TimedSubmission> submissions, const Task& task,
                   const Assignment& rules, const std::string& version, GradebookCell& cell) {
  const std::string digest = judging_rules_of(task).digest();
  for (const auto& [submission, late] : submissions) {
    cell.attempts +=
        submission->counts_to_limit() || (submission->is_attempt() && !rules.max_attempts) ? 1 : 0;
    cell.waiting += submission->is_waiting() ? 1 : 0;
    cell.judge_errors += !submission->is_waiting() && !submission->has_verdict() ? 1 : 0;
    const bool is_current =
        submission->judging.version == version &&
        (!rules.source || submission->judging.rules == digest) &&
        (!submission->judging.credit.empty() || !needs_credit(task, rules.attempt));
    cell.outdated += submission->has_verdict() && !is_current ? 1 : 0;
  }
  // Where attempts are counted, a compile error is none, so it must not be the first or the last.
  if (rules.max_attempts && cell.attempts + cell.judge_errors > 0) {
    std::erase_if(submissions, [](const TimedSubmission& timed) {
      return timed.submission->judging.verdict == Verdict::ce;
    });
  }
  Mark mark = counted_mark(submissions, task, rules, cell);
  cell.points = mark.points;
  cell.is_late = mark.lateness.has_value();
  if (cell.waiting + cell.judge_errors > 0) leave_open(submissions, task, rules.attempt, mark);
  if (mark.standing == Standing::missing) mark.points = Points{};
  return mark;
}

std::map<std::string, std::vector<TimedSubmission>> by_problem(
    const User& student, const std::vector<SubmissionSummary>& submissions,
    const CourseAssignment& assignment) {
  const std::optional<Moment> deadline = assignment.deadline_of(student);
  constexpr int unlimited = std::numeric_limits<int>::max();
  const int most =
      student.teaches() ? unlimited : assignment.rules->max_attempts.value_or(unlimited);
  std::map<std::string, std::vector<TimedSubmission>> sorted;
  // What a member used up alone must not push the team's own attempts past the limit.
  std::map<std::pair<std::string, Id>, int> attempts;
  for (const SubmissionSummary& submission : submissions) {
    if (assignment.id() != 0 && submission.assignment != assignment.id()) continue;
    // The limit may have been higher when it came.
    int& used = attempts[{submission.problem, submission.lone_sender}];
    if (used >= most) continue;
    if (submission.counts_to_limit()) ++used;
    sorted[submission.problem].push_back(
        {&submission, lateness_of(submission.submitted, deadline, assignment.rules->late)});
  }
  return sorted;
}

void adjust(const Adjustment& adjustment, const Assignment& rules, StudentMarks& marks) {
  const auto points =
      adjustment.hundredths ? std::optional(Points{*adjustment.hundredths}) : std::nullopt;
  if (adjustment.problem.empty()) {
    marks.grade.comment = adjustment.comment;
    marks.grade.total = points;
    marks.grade.overridden = points.has_value();
  }
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    if (rules.tasks[i].problem.id != adjustment.problem) continue;
    Mark& mark = marks.grade.marks[i];
    mark.comment = adjustment.comment;
    if (!points) continue;
    mark.points = marks.cells[i].points = points;
    mark.overridden = marks.cells[i].by_hand = true;
  }
}

ScoreboardCell contest_cell(const std::vector<TimedSubmission>& submissions, Moment start) {
  ScoreboardCell cell;
  for (const auto& [submission, late] : submissions) {
    if (late.by || submission->submitted < start) continue;
    if (!submission->has_verdict()) {
      ++cell.pending;
    } else if (submission->is_attempt()) {
      ++cell.attempts;
      if (submission->judging.verdict != Verdict::ac) continue;
      cell.solved = std::chrono::floor<std::chrono::minutes>(submission->submitted - start).count();
      break;
    }
  }
  return cell;
}

void fill_rubric(const Marking& marking, const Assignment& rules, StudentMarks& marks) {
  for (const RubricLine& line : rules.rubric) {
    RubricMark& mark = marks.grade.rubric.emplace_back();
    marks.lines.push_back(state_of_line(line, marking, marks.counting()));
    if (marks.lines.back() != MarkingState::marked) continue;
    mark.earned = earned_on(line, marking);
    mark.comment = marking.line(key_of(line)).comment;
  }
}

}  // namespace

std::set<Id> StudentMarks::counting() const {
  std::set<Id> ids;
  for (const GradebookCell& cell : cells) {
    if (cell.submission != 0) ids.insert(cell.submission);
  }
  return ids;
}

bool StudentMarks::has_work() const {
  return std::ranges::any_of(grade.marks, [](const Mark& mark) {
    return mark.standing != Standing::missing || mark.overridden;
  });
}

MarkingState StudentMarks::state() const {
  if (!has_work() && std::ranges::count(lines, MarkingState::marked) == 0)
    return MarkingState::nothing;
  return lines.empty() ? MarkingState::marked : std::ranges::max(lines);
}

StudentMarks marks_of(const User& student, const std::vector<SubmissionSummary>& submissions,
                      const std::vector<Adjustment>& adjustments,
                      const CourseAssignment& assignment, const CourseContent& content,
                      const Marking* marking) {
  const Assignment& rules = *assignment.rules;
  auto sorted = by_problem(student, submissions, assignment);
  StudentMarks marks;
  marks.grade.id = student.login;
  marks.grade.name = student.name;
  for (const Task& task : rules.tasks) {
    const std::string& id = task.problem.id;
    marks.grade.marks.push_back(mark_and_cell(sorted[id], task, rules,
                                              content.find_problem(id)->record.version,
                                              marks.cells.emplace_back()));
    const auto is_sent_here = [&](const SubmissionSummary& one) {
      return one.problem == id && one.assignment == assignment.id();
    };
    if (rules.max_attempts &&
        std::ranges::count_if(submissions, is_sent_here) > std::ssize(sorted[id])) {
      marks.grade.marks.back().notes.push_back(
          tr("Submissions past the limit on attempts do not count."));
    }
  }
  for (const Adjustment& adjustment : adjustments) adjust(adjustment, rules, marks);
  for (std::size_t i = 0; i < marks.cells.size(); ++i) {
    marks.cells[i].is_open = !marks.grade.marks[i].points;
    marks.so_far = marks.so_far + marks.cells[i].points.value_or(Points{});
  }
  if (marking != nullptr) fill_rubric(*marking, rules, marks);
  add_up(marks.grade, rules.missing_is_zero);
  for (std::size_t i = 0; i < marks.cells.size(); ++i) {  // a less late attempt may count now
    const Mark& mark = marks.grade.marks[i];
    if (!mark.summary || !mark.points) continue;
    marks.cells[i].points = mark.points;
    marks.cells[i].is_late = mark.lateness.has_value();
  }
  for (const RubricMark& mark : marks.grade.rubric)
    marks.so_far = marks.so_far + mark.points.value_or(Points{});
  marks.so_far = marks.grade.total.value_or(marks.so_far);
  return marks;
}

ScoreboardScore score_of(const User& student, std::vector<SubmissionSummary> submissions,
                         const std::vector<Adjustment>& adjustments,
                         const CourseAssignment& assignment, const CourseContent& content,
                         std::optional<Moment> frozen) {
  constexpr int minutes_for_a_rejection = 20;
  const Assignment& rules = *assignment.rules;
  for (SubmissionSummary& submission : submissions) {
    if (frozen && submission.submitted >= *frozen) submission.judging = {};
  }
  ScoreboardScore score;
  if (rules.board != Board::icpc) {
    const StudentMarks marks = marks_of(student, submissions, adjustments, assignment, content);
    for (const GradebookCell& cell : marks.cells)
      score.problems.push_back({cell.points, cell.attempts - cell.waiting, cell.waiting, {}});
    score.points = marks.so_far;
    return score;
  }
  auto sorted = by_problem(student, submissions, assignment);
  for (const Task& task : rules.tasks) {
    const ScoreboardCell& cell =
        score.problems.emplace_back(contest_cell(sorted[task.problem.id], *rules.opens));
    if (!cell.solved) continue;
    ++score.solved;
    score.penalty += *cell.solved + minutes_for_a_rejection * (cell.attempts - 1);
    score.last_solved = std::max(score.last_solved, *cell.solved);
  }
  return score;
}

}  // namespace grader::server
