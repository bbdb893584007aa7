#include "server/course/marks_cache.hpp"

namespace grader::server {
namespace {

StudentRow row_of(const StudentWork& work, const CourseAssignment& assignment,
                  const CourseContent& content) {
  const Assignment& rules = *assignment.rules;
  const User& student = work.student;
  const StudentMarks marks = marks_of(work, assignment, content);
  const ReviewRequest* request = work.marking.open_request();
  StudentRow row{.student = student,
                 .cells = marks.cells,
                 .so_far = marks.so_far,
                 .standing = marks.grade.standing,
                 .by_hand = marks.grade.overridden,
                 .score = {},
                 .frozen = {},
                 .is_ranked = marks.has_work() || (marks.grade.overridden && rules.rubric.empty()),
                 .team = work.owner.team,
                 .rubric = marks.grade.rubric,
                 .marking = marks.state(),
                 .awaits_marker = marks.awaits_marker(),
                 .request = request != nullptr ? std::optional(*request) : std::nullopt};
  if (assignment.id() == 0) return row;
  const std::vector<SubmissionSummary>& submissions = *work.submissions;
  const std::vector<Adjustment> adjustments = automatic_adjustments(work.adjustments, rules);
  row.score = score_of(student, submissions, adjustments, assignment, content, std::nullopt);
  if (rules.freeze)
    row.frozen = score_of(student, submissions, adjustments, assignment, content, rules.freeze);
  return row;
}

/// All that a row depends on, apart from its student.
std::string basis_of(const CourseAssignment& assignment, const CourseContent& content) {
  std::string basis =
      assignment.record.definition + to_iso(assignment.rules->freeze.value_or(Moment()), "");
  for (const Task& task : assignment.rules->tasks)
    basis += content.find_problem(task.problem.id)->record.version;
  return basis;
}

enum class Scores { live, frozen };

std::vector<ScoreboardRow> standings_of(const StudentRows& rows, Scores scores) {
  const auto merit = [](const ScoreboardRow& ranked) {
    const ScoreboardScore& score = *ranked.score;
    return std::tuple(score.solved, score.points, -score.penalty, -score.last_solved);
  };
  std::vector<ScoreboardRow> scoreboard;
  for (const auto& row : rows) {
    if (!row->is_ranked) continue;
    scoreboard.push_back(
        {0, row.get(), scores == Scores::frozen && row->frozen ? &*row->frozen : &row->score});
  }
  std::stable_sort(
      scoreboard.begin(), scoreboard.end(),
      [&](const ScoreboardRow& a, const ScoreboardRow& b) { return merit(a) > merit(b); });
  for (std::size_t i = 0; i < scoreboard.size(); ++i) {
    const bool ties = i > 0 && merit(scoreboard[i]) == merit(scoreboard[i - 1]);
    scoreboard[i].rank = ties ? scoreboard[i - 1].rank : i + 1;
  }
  return scoreboard;
}

}  // namespace

std::shared_ptr<const ClassTable> MarksCache::table_of(const CourseAssignment& assignment,
                                                       const CourseContent& content) {
  std::unique_lock finding(mutex_);
  Kept& kept = kept_[assignment.id()];
  finding.unlock();
  const std::lock_guard lock(kept.mutex);
  database_.read([&](Sql& sql) {
    std::string basis = basis_of(assignment, content) + std::to_string(removed_users(sql));
    if (basis != kept.basis) {
      kept.horizon.reset();
      kept.basis = std::move(basis);
      kept.rows.clear();
      kept.seen.clear();
      kept.table.reset();
    }
    std::optional<std::int64_t> horizon = kept.horizon;
    std::vector<User> changed = users_changed_since(sql, horizon);
    std::erase_if(changed,
                  [&](const User& user) { return kept.seen[user.id].revision == user.revision; });
    if (!changed.empty()) kept.table.reset();
    std::optional<std::set<Id>> with_records;
    if (changed.size() > kept.rows.size() + 10) {
      submissions_.read_ahead(sql, changed);
      with_records = students_with_records(sql, assignment.id());
    }
    // All go first, since one may have taken another's login.
    for (const User& user : changed) kept.rows.erase(std::exchange(kept.seen[user.id], {}).key);
    for (const User& user : changed) {
      if (user.role != Role::student || !user.active) continue;
      StudentWork work{user, {assignment.id(), user.id}, submissions_.of(sql, user), {}, {}};
      if (!with_records || with_records->contains(user.id))
        work = work_of(sql, user, assignment, Audience::marker, work.submissions);
      StudentRow row = row_of(work, assignment, content);
      row.serial = ++rows_made_;
      kept.seen[user.id] = {login_key(user.login), user.revision};
      kept.rows[kept.seen[user.id].key] = std::make_shared<const StudentRow>(std::move(row));
    }
    kept.horizon = horizon;
  });
  if (kept.table) return kept.table;
  ClassTable table;
  for (const auto& [login, row] : kept.rows) table.rows.push_back(row);
  table.scoreboard = standings_of(table.rows, Scores::live);
  if (assignment.rules->freeze) table.frozen = standings_of(table.rows, Scores::frozen);
  return kept.table = std::make_shared<const ClassTable>(std::move(table));
}

}  // namespace grader::server
