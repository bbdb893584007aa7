#include "server/store/assignments.hpp"

#include "server/store/settings.hpp"
#include "server/store/users.hpp"

namespace grader::server {

void AssignmentRecord::read(Row& row) {
  std::string ids;
  std::string lines;
  row.read(id, definition, ids, frozen, lines, released, was_given);
  problems = split_at(ids, '\n');
  for (const std::string& line : split_at(lines, '\n'))
    places.emplace_back(line.substr(0, line.find('\t')), line.substr(line.find('\t') + 1));
}

std::vector<AssignmentRecord> all_assignments(Sql& sql) {
  auto all = sql.all<AssignmentRecord>(
      "SELECT id, definition, problems, frozen_at, places, released_at, was_given FROM assignments "
      "ORDER BY "
      "id");
  sql.each("SELECT course_id, assignment_id FROM course_assignments", {}, [&](Row& row) {
    Id course = 0;
    Id assignment = 0;
    row.read(course, assignment);
    const auto found = std::ranges::find(all, assignment, &AssignmentRecord::id);
    if (found != all.end()) found->courses.push_back(course);
  });
  return all;
}

Id save_assignment(Sql& sql, const AssignmentRecord& assignment) {
  revise_content(sql);
  const std::string problems = join(assignment.problems, "\n");
  std::string places;
  for (const auto& [problem, points] : assignment.places)
    places += fmt::format("{}\t{}\n", problem, points);
  if (assignment.id == 0) {
    return sql.number(
        "INSERT INTO assignments (definition, problems, places, created_at) "
        "VALUES ($1, $2, $3, $4) RETURNING id",
        {assignment.definition, problems, places, now()});
  }
  sql.run(
      "UPDATE assignments SET definition = $2, problems = $3, places = $4, frozen_at = $5 "
      "WHERE id = $1",
      {assignment.id, assignment.definition, problems, places, assignment.frozen});
  return assignment.id;
}

void set_released(Sql& sql, Id assignment, bool is_released) {
  sql.run("UPDATE assignments SET released_at = $2 WHERE id = $1",
          {assignment, is_released ? std::optional(now()) : std::nullopt});
  revise_content(sql);
}

bool holds_work(Sql& sql, Id assignment) {
  return sql.number(
             "SELECT 1 FROM submissions JOIN users ON users.id = user_id "
             "WHERE assignment_id = $1 AND role = 'student' "
             "UNION ALL SELECT 1 FROM markings WHERE assignment_id = $1 "
             "UNION ALL SELECT 1 FROM overrides WHERE assignment_id = $1 LIMIT 1",
             {assignment}) == 1;
}

void remove_assignment(Sql& sql, Id id) {
  if (holds_work(sql, id)) throw InputError(tr("it holds students' work or scores, so it stays"));
  const char* detaching =
      "UPDATE submissions SET assignment_id = NULL WHERE assignment_id = $1 RETURNING user_id";
  for (const Id user : sql.all<Id>(detaching, {id})) touch_user(sql, user);
  sql.run("DELETE FROM assignments WHERE id = $1", {id});
  revise_content(sql);
}

std::set<Id> students_with_records(Sql& sql, Id assignment) {
  const std::vector<Id> ids = sql.all<Id>(
      "SELECT user_id FROM overrides WHERE assignment_id = $1 "
      "UNION ALL SELECT user_id FROM members WHERE assignment_id = $1 "
      "UNION ALL SELECT COALESCE(user_id, 0) FROM markings WHERE assignment_id = $1",
      {assignment});
  return {ids.begin(), ids.end()};
}

std::vector<Adjustment> adjustments_of(Sql& sql, Id assignment, Id user) {
  return sql.all<Adjustment>(
      "SELECT problem, hundredths, comment FROM overrides WHERE assignment_id = $1 "
      "AND user_id = $2",
      {assignment, user});
}

void set_adjustment(Sql& sql, Id assignment, Id user, const Adjustment& adjustment) {
  const auto& [problem, hundredths, comment] = adjustment;
  sql.run("DELETE FROM overrides WHERE assignment_id = $1 AND user_id = $2 AND problem = $3",
          {assignment, user, problem});
  if (hundredths || !comment.empty()) {
    sql.run("INSERT INTO overrides VALUES ($1, $2, $3, $4, $5)",
            {assignment, user, problem, hundredths, comment});
  }
  touch_user(sql, user);
}

}  // namespace grader::server
