#include "course/grading/marking.hpp"

#include "course/grading/rubric_marks.hpp"

namespace grader {
namespace {

Mark mark_for(const Attempt& attempt, const std::map<const Answer*, Summary>& summaries,
              const Task& task) {
  Mark mark = mark_of_result(summaries.at(attempt.answer), attempt.late, task);
  mark.answer = attempt.answer;
  mark.submitted = attempt.submitted;
  mark.is_of_folder = attempt.answer->is_start;
  if (const Answer::File& file = attempt.answer->files.front();
      attempt.answer->is_by_names && !attempt.answer->is_named && file.is_wanted)
    mark.notes.push_back(tr("{} was taken as {}.", file.item->name(), file.name));
  if (!attempt.whole) return mark;
  // A judge error may hide the better of the two.
  const auto rank = [&](const Mark& one) {
    return std::tuple(one.points.value_or(task.points), one.points.has_value(),
                      one.summary->verdict != Verdict::ce, one.summary->passed);
  };
  Mark whole = mark_for(*attempt.whole, summaries, task);
  whole.is_of_folder = true;
  mark.is_of_folder |= whole.points == mark.points;
  return rank(whole) > rank(mark) ? whole : mark;
}

/// It is as late as the least late of them, which matters to the rubric once it has a score by
/// hand.
Mark held(const std::vector<Mark>& rivals, const Message& why) {
  Mark mark;
  const Mark& earliest = *std::ranges::min_element(rivals, {}, &Mark::lateness);
  mark.lateness = earliest.lateness;
  mark.share_lost = earliest.share_lost;
  mark.standing = Standing::held;
  mark.notes = {why};
  return mark;
}

/// Whether the better of two answers with no sure order is also the likelier to be meant.
bool is_likelier(const Mark& better, const Mark& worse, AttemptRule rule) {
  const Answer& one = *better.answer;
  const Answer& other = *worse.answer;
  if (one.overlaps(other)) return true;
  if (one.is_test != other.is_test) return other.is_test;
  const bool is_outer = entry_rank(one.path()).first < entry_rank(other.path()).first;
  const std::int64_t ahead = one.order.upload - other.order.upload;
  return (one.is_named && !other.is_named) ||
         (better.is_of_folder && (!worse.is_of_folder || is_outer)) ||
         (rule == AttemptRule::first ? ahead < 0 : ahead > 0);
}

/// The best, unless a judge error may hide a better. Where the rule asks for one attempt and the
/// files do not say which that is, they must agree, or the best must be the likeliest.
Mark choose_among(std::vector<Mark> marks, const Task& task, const std::string& student,
                  ClassReport& report) {
  const auto rank = [&](const Mark& mark) {
    return std::tuple(mark.points.value_or(task.points), mark.points.has_value(),
                      mark.summary->passed, !mark.answer->is_test, mark.answer->is_named,
                      mark.answer->files.size(), mark.answer->order);
  };
  std::stable_sort(marks.begin(), marks.end(),
                   [&](const Mark& a, const Mark& b) { return rank(a) > rank(b); });
  const auto broken =
      std::find_if(marks.begin(), marks.end(), [](const Mark& mark) { return !mark.points; });
  const bool wants_one = !takes_best(report.assignment.attempt);
  if (wants_one && broken != marks.end()) std::iter_swap(marks.begin(), broken);
  const auto disputes = [&](const Mark& worse) {
    return std::none_of(marks.begin(), marks.end(), [&](const Mark& best) {
      return best.points == marks.front().points &&
             (worse.points == best.points || is_likelier(best, worse, report.assignment.attempt));
    });
  };
  if (wants_one && report.can_hold && broken == marks.end() &&
      std::any_of(marks.begin(), marks.end(), disputes)) {
    for (const Mark& mark : marks) {
      report.unmatched.push_back(
          {mark.answer->path(),
           tr("it is one of {} programs for {}, which score differently; this one gets {}",
              marks.size(), task.problem.id, to_string(*mark.points)),
           student});
    }
    return held(marks, tr("There are several programs, and nothing says which counts."));
  }
  Mark best = marks.front();
  std::set<std::size_t> helpers;
  if (report.assignment.attempt == AttemptRule::best_subtasks)
    helpers = take_best_subtasks(best, marks, task);
  for (std::size_t i = 1; i < marks.size(); ++i) {
    if (helpers.contains(i)) continue;
    report.ignored.push_back(
        {marks[i].answer->path(),
         marks[i].answer->is_test ? own_test() : tr("an attempt that is no better"), student});
  }
  return best;
}

bool may_answer(const UnmatchedFile& unmatched_file, std::size_t task) {
  return unmatched_file.problem.value_or(task) == task &&
         unmatched_file.weight != UnmatchedFile::Weight::faint;
}

/// Whether a file that was not matched could change the mark.
bool is_in_doubt(const Mark& mark, const Student& student, std::size_t task,
                 const Assignment& assignment) {
  const auto could_replace = [&](const UnmatchedFile& unmatched_file) {
    const bool is_strong = unmatched_file.weight == UnmatchedFile::Weight::strong;
    const bool is_short = mark.earned < assignment.tasks[task].points;
    bool wins = mark.answer->order.precedes(unmatched_file.order);
    bool loses = unmatched_file.order.precedes(mark.answer->order);
    if (assignment.attempt == AttemptRule::first) std::swap(wins, loses);
    if (takes_best(assignment.attempt)) return is_short && (is_strong || wins || loses);
    return is_strong ? wins || (is_short && !loses) : wins && is_short;
  };
  return std::any_of(student.unmatched_files.begin(), student.unmatched_files.end(),
                     [&](const UnmatchedFile& unmatched_file) {
                       if (student.answers.empty())
                         return unmatched_file.problem.value_or(task) == task;
                       return may_answer(unmatched_file, task) &&
                              (mark.answer == nullptr ||
                               (!mark.answer->is_chosen && could_replace(unmatched_file)));
                     });
}

bool has_stray(const Student& student, std::size_t task) {
  return std::any_of(student.unmatched_files.begin(), student.unmatched_files.end(),
                     [&](const UnmatchedFile& one) { return may_answer(one, task); });
}

/// Canvas says that work was late, and not by how much.
std::optional<Message> doubt_about(const Mark& mark, const Case& student, const LateRule& rule) {
  if (student.student->doubt) return student.student->doubt;
  if (mark.lateness != Seconds(0) || mark.earned == Points{} || mark.share_lost == rule.most_lost())
    return std::nullopt;
  return tr(
      "Canvas marks it late, but not by how much: it earns {}, less {}% to {}%. Give its time "
      "as 'submitted' in overrides.csv.",
      to_string(mark.earned), to_string(Points{mark.share_lost}),
      to_string(Points{rule.most_lost()}));
}

Mark mark_of(const Case& student, std::size_t position,
             const std::map<const Answer*, Summary>& summaries, ClassReport& report) {
  const Task& task = report.assignment.tasks[position];
  std::vector<Mark> marks;
  for (const Attempt& attempt : student.contenders[position])
    marks.push_back(mark_for(attempt, summaries, task));
  Mark mark = marks.empty() ? Mark{} : choose_among(marks, task, student.student->id, report);
  if (mark.standing == Standing::missing) mark.points = Points{};
  if (const Strings& wanted = task.problem.submit;
      mark.standing == Standing::missing && !wanted.empty() &&
      (!student.student->answers.empty() || !report.can_hold)) {
    mark.notes.push_back(
        tr("{} was not handed in. This problem asks for: {}.", wanted.front(), join(wanted, ", ")));
  }
  const std::optional<Message> doubt = doubt_about(mark, student, report.assignment.late);
  if (doubt) {
    mark.standing = Standing::held;
    mark.points.reset();
    if (mark.lateness == Seconds(0)) mark.share_lost = 0;
    mark.notes.push_back(*doubt);
  } else if (mark.points && (report.can_hold || mark.answer == nullptr) &&
             is_in_doubt(mark, *student.student, position, report.assignment)) {
    mark.standing = Standing::held;
    mark.points.reset();
    mark.notes.push_back(tr("A file that could not be matched or read may be the answer."));
  } else if (mark.standing == Standing::graded && mark.earned < task.points &&
             has_stray(*student.student, position)) {
    mark.needs_attention = true;
    mark.notes.push_back(tr("Another file could not be matched, and was not graded."));
  }
  return mark;
}

void apply_overrides(const Case& student, Grade& grade, std::optional<Points>& total) {
  for (const Override* one : student.overrides) {
    if (one->rubric) continue;
    std::string& comment = one->task ? grade.marks[*one->task].comment : grade.comment;
    if (!one->comment.empty() && !one->code)
      comment += (comment.empty() ? "" : "\n") + one->comment;
    if (!one->score) continue;
    if (std::exchange(one->task ? grade.marks[*one->task].overridden : grade.overridden, true)) {
      throw one->error(tr("an earlier row gives this score too; keep one"));
    }
    (one->task ? grade.marks[*one->task].points : total) = one->score;
  }
}

/// The problems' own points may not depend on how late Canvas means, while the rubric's do.
void doubt_lateness_of_rubric(Grade& grade, const LateRule& rule) {
  const auto has_points = [](const RubricMark& mark) { return mark.earned > Points{}; };
  const auto is_vaguely_late = [&](const Mark& mark) {
    return mark.points && mark.lateness == Seconds(0) && mark.share_lost != rule.most_lost();
  };
  if (std::ranges::any_of(grade.rubric, has_points) &&
      std::ranges::any_of(grade.marks, is_vaguely_late)) {
    grade.notes.push_back(
        tr("Canvas marks the work late, but not by how much, and the rubric's points depend on "
           "that. Give its time as 'submitted' in overrides.csv."));
  }
}

/// The rubric is about all the work, so it is as late as the latest part that still counts.
std::int64_t share_lost_of_rubric(const Grade& grade) {
  std::set<std::int64_t> shares;
  for (const Mark& mark : grade.marks) {
    if (mark.standing != Standing::missing) shares.insert(mark.share_lost);
  }
  if (shares.size() > 1) shares.erase(LateRule::everything);
  return shares.empty() || grade.rubric.empty() ? 0 : *shares.rbegin();
}

Points after_penalty(Points earned, std::int64_t share_lost) {
  return earned.share(LateRule::everything - share_lost, LateRule::everything);
}

Points sum_of(const Grade& grade) {
  const std::int64_t share = grade.rubric_share_lost;
  Points with_rubric;
  Points apart;
  for (const RubricMark& mark : grade.rubric)
    with_rubric = with_rubric + mark.earned.value_or(Points{});
  for (const Mark& mark : grade.marks) {
    if (mark.share_lost == share && mark.points == after_penalty(mark.earned, share)) {
      with_rubric = with_rubric + mark.earned;
    } else {
      apart = apart + mark.points.value_or(Points{});
    }
  }
  return apart + after_penalty(with_rubric, share);
}

}  // namespace

std::size_t ClassReport::count(Standing standing) const {
  return static_cast<std::size_t>(
      std::count_if(grades.begin(), grades.end(),
                    [&](const Grade& grade) { return grade.standing == standing; }));
}

void explain_lateness(Mark& mark) {
  if (!mark.lateness) return;
  const Message penalty = mark.share_lost == 0
                              ? verbatim(".")
                              : tr(": {}% is taken off.", to_string(Points{mark.share_lost}));
  if (*mark.lateness > Seconds(0)) {
    mark.needs_attention |= mark.share_lost == LateRule::everything;
    mark.notes.insert(mark.notes.begin(), tr("Late by {}", period_text(*mark.lateness)) + penalty);
    return;
  }
  if (mark.standing == Standing::held) return;
  mark.notes.insert(mark.notes.begin(), tr("Marked late by Canvas") + penalty);
}

void add_up(Grade& grade, bool zero_for_missing) {
  grade.rubric_share_lost = grade.overridden ? 0 : share_lost_of_rubric(grade);
  for (RubricMark& mark : grade.rubric) {
    if (mark.earned) mark.points = after_penalty(*mark.earned, grade.rubric_share_lost);
  }
  for (Mark& mark : grade.marks) {
    if (mark.overridden || grade.overridden) mark.share_lost = 0;
    explain_lateness(mark);
  }
  if (grade.overridden) return;
  bool has_any = false;
  for (const Mark& mark : grade.marks) {
    has_any |= mark.standing != Standing::missing || mark.overridden;
    if (!mark.points) grade.standing = std::max(grade.standing, mark.standing);
  }
  for (const RubricMark& mark : grade.rubric) {
    has_any |= mark.earned.has_value();
    if (!mark.earned || !grade.notes.empty())
      grade.standing = std::max(grade.standing, Standing::held);
  }
  if (!has_any) grade.standing = Standing::missing;
  if (grade.standing == Standing::graded || (!has_any && zero_for_missing)) {
    grade.total = sum_of(grade);
  } else if (!has_any) {
    for (Mark& mark : grade.marks) mark.points.reset();
  }
}

Grade grade_of(const Case& student, const std::map<const Answer*, Summary>& summaries,
               ClassReport& report) {
  Grade grade;
  grade.id = student.student->id;
  grade.name = student.student->name;
  if (const Person* person = student.student->person) grade.gradebook_row = person->row;
  if (!student.student->team.empty()) grade.team = student.student->person->team;
  for (std::size_t task = 0; task < report.assignment.tasks.size(); ++task)
    grade.marks.push_back(mark_of(student, task, summaries, report));
  apply_overrides(student, grade, grade.total);
  mark_rubric(student, report.assignment, grade);
  doubt_lateness_of_rubric(grade, report.assignment.late);
  add_up(grade, report.zero_for_missing);
  return grade;
}

}  // namespace grader
