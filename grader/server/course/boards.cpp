#include "server/course/boards.hpp"

namespace grader::server {
namespace {

Line line_of(Sql& sql, const User& student, const std::vector<Try>& tries,
             const Scheduled& scheduled, const Syllabus& syllabus) {
  const Assignment& rules = *scheduled.rules;
  const std::vector<Adjustment> adjustments = adjustments_of(sql, scheduled.id(), student.id);
  Marked marked = marks_of(student, tries, adjustments, scheduled, syllabus);
  Line line{student,
            std::move(marked.cells),
            marked.so_far,
            marked.grade.standing,
            marked.grade.overridden,
            {},
            {}};
  if (scheduled.id() == 0) return line;
  line.score = score_of(student, tries, adjustments, scheduled, syllabus, std::nullopt);
  if (rules.freeze)
    line.frozen = score_of(student, tries, adjustments, scheduled, syllabus, rules.freeze);
  return line;
}

/// All that a line depends on, apart from its student.
std::string basis_of(const Scheduled& scheduled, const Syllabus& syllabus) {
  std::string basis =
      scheduled.record.definition + to_iso(scheduled.rules->freeze.value_or(Moment()), "");
  for (const Task& task : scheduled.rules->tasks)
    basis += syllabus.offer(task.problem.id)->record.version;
  return basis;
}

std::vector<Placing> standings_of(const Lines& lines, bool frozen) {
  const auto merit = [](const Placing& placing) {
    const Score& score = *placing.score;
    return std::tuple(score.solved, score.points, -score.penalty, -score.last_solved);
  };
  std::vector<Placing> placings;
  for (const auto& line : lines) {
    if (line->standing == Standing::missing) continue;
    placings.push_back({0, line.get(), frozen && line->frozen ? &*line->frozen : &line->score});
  }
  std::stable_sort(placings.begin(), placings.end(),
                   [&](const Placing& a, const Placing& b) { return merit(a) > merit(b); });
  for (std::size_t i = 0; i < placings.size(); ++i) {
    const bool ties = i > 0 && merit(placings[i]) == merit(placings[i - 1]);
    placings[i].rank = ties ? placings[i - 1].rank : i + 1;
  }
  return placings;
}

}  // namespace

std::shared_ptr<const ClassTable> Boards::table_of(const Scheduled& scheduled,
                                                   const Syllabus& syllabus) {
  std::unique_lock finding(mutex_);
  Kept& kept = kept_[scheduled.id()];
  finding.unlock();
  const std::lock_guard lock(kept.mutex);
  database_.read([&](Sql& sql) {
    std::string basis = basis_of(scheduled, syllabus) + std::to_string(removed_users(sql));
    if (basis != kept.basis) {
      kept.revision = -1;
      kept.basis = std::move(basis);
      kept.lines.clear();
      kept.keys.clear();
      kept.table.reset();
    }
    std::int64_t latest = kept.revision;
    const std::vector<User> changed = users_changed_since(sql, kept.revision);
    if (!changed.empty()) kept.table.reset();
    // All go first, since one may have taken another's login.
    for (const User& user : changed) kept.lines.erase(std::exchange(kept.keys[user.id], ""));
    for (const User& user : changed) {
      latest = std::max(latest, user.revision);
      if (user.role != Role::student || !user.active) continue;
      kept.lines[kept.keys[user.id] = login_key(user.login)] = std::make_shared<const Line>(
          line_of(sql, user, *histories_.of(sql, user), scheduled, syllabus));
    }
    kept.revision = latest;
  });
  if (kept.table) return kept.table;
  ClassTable table;
  for (const auto& [login, line] : kept.lines) table.lines.push_back(line);
  table.placings = standings_of(table.lines, false);
  if (scheduled.rules->freeze) table.frozen = standings_of(table.lines, true);
  return kept.table = std::make_shared<const ClassTable>(std::move(table));
}

}  // namespace grader::server
