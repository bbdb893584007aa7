#pragma once

// One student's submissions to marks, by the rules of `grader grade`.

#include "course/grading/class_report.hpp"
#include "server/course/course_content.hpp"
#include "server/course/rubric.hpp"
#include "server/store/submissions.hpp"

namespace grader::server {

/// One student's work on one problem, in brief.
struct GradebookCell {
  std::optional<Points> points;  ///< so far; empty if there is nothing to give them for
  Id submission = 0;             ///< that they are for, or 0
  Verdict verdict = Verdict::skipped;
  int attempts = 0;
  int waiting = 0;
  int judge_errors = 0;
  int outdated = 0;  ///< judged by another version of the problem, or under other rules
  bool is_late = false;
  bool by_hand = false;
  bool is_open = false;  ///< a verdict that is missing could change the points
};

struct StudentMarks {
  Grade grade;  ///< a mark that is still open has no points here, and never a zero
  std::vector<GradebookCell> cells;
  Points so_far;
  std::vector<MarkingState> lines;  ///< of the rubric

  /// The submissions that the cells are for.
  std::set<Id> counting() const;

  /// Whether any problem has a submission or a score.
  bool has_work() const;
  MarkingState state() const;

  /// Whether the total is unknown because a line of the rubric is.
  bool awaits_marker() const { return !grade.overridden && state() > MarkingState::marked; }
};

/// `submissions` are theirs, the oldest first. Those that went to another assignment do not count.
/// Without a `marking`, the rubric is left out.
StudentMarks marks_of(const User& student, const std::vector<SubmissionSummary>& submissions,
                      const std::vector<Adjustment>& adjustments,
                      const CourseAssignment& assignment, const CourseContent& content,
                      const Marking* marking = nullptr);

/// What one problem adds to a scoreboard.
struct ScoreboardCell {
  std::optional<Points> points;
  int attempts = 0;                    ///< up to any that solved it
  int pending = 0;                     ///< waiting, failed in the judge, or frozen
  std::optional<std::int64_t> solved;  ///< in this minute of the contest
};

struct ScoreboardScore {
  std::vector<ScoreboardCell> problems;
  Points points;
  int solved = 0;
  std::int64_t penalty = 0;  ///< the minutes of each solution, and 20 for each rejection before it
  std::int64_t last_solved = 0;
};

/// With `frozen`, the verdicts of submissions from then on are hidden.
ScoreboardScore score_of(const User& student, std::vector<SubmissionSummary> submissions,
                         const std::vector<Adjustment>& adjustments,
                         const CourseAssignment& assignment, const CourseContent& content,
                         std::optional<Moment> frozen);

}  // namespace grader::server
