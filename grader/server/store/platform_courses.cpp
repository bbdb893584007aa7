#include "server/store/platform_courses.hpp"

#include "server/store/scores.hpp"
#include "server/store/settings.hpp"
#include "server/store/users.hpp"

namespace grader::server {
namespace {

constexpr const char* platform_courses_query =
    "SELECT id, provider_id, deployment, context, title, roster_url FROM platform_courses";

void list_courses_of(Sql& sql, Id user) {
  touch_user(sql, user);  // first, since it locks them
  const auto ids = sql.all<Id>("SELECT course_id FROM course_members WHERE user_id = $1", {user});
  Strings words;
  for (const Id id : ids) words.push_back(std::to_string(id));
  sql.run("UPDATE users SET courses = $2 WHERE id = $1", {user, join(words, " ")});
}

}  // namespace

std::vector<PlatformCourse> all_platform_courses(Sql& sql) {
  return sql.all<PlatformCourse>(platform_courses_query + std::string(" ORDER BY id"));
}

std::optional<PlatformCourse> find_platform_course(Sql& sql, Id id) {
  return sql.one<PlatformCourse>(platform_courses_query + std::string(" WHERE id = $1"), {id});
}

Id note_platform_course(Sql& sql, const PlatformCourse& course) {
  const auto known = sql.one<PlatformCourse>(
      platform_courses_query +
          std::string(" WHERE provider_id = $1 AND deployment = $2 AND context = $3"),
      {course.provider, course.deployment, course.context});
  if (!known) {
    return sql.number(
        "INSERT INTO platform_courses (provider_id, deployment, context, title, roster_url) "
        "VALUES ($1, $2, $3, $4, $5) RETURNING id",
        {course.provider, course.deployment, course.context, course.title, course.roster_url});
  }
  sql.run(
      "UPDATE platform_courses SET title = $2, roster_url = $3 WHERE id = $1",
      {known->id, course.title, course.roster_url.empty() ? known->roster_url : course.roster_url});
  return known->id;
}

void set_course_assignment(Sql& sql, Id course, Id assignment, bool is_given) {
  sql.run(is_given ? "INSERT INTO course_assignments VALUES ($1, $2) ON CONFLICT DO NOTHING"
                   : "DELETE FROM course_assignments WHERE course_id = $1 AND assignment_id = $2",
          {course, assignment});
  if (is_given) sql.run("UPDATE assignments SET was_given = 1 WHERE id = $1", {assignment});
  if (!is_given)
    sql.run("DELETE FROM line_items WHERE course_id = $1 AND assignment_id = $2",
            {course, assignment});
  revise_content(sql);
}

std::vector<CourseMember> course_members(Sql& sql, Id course) {
  return sql.all<CourseMember>(
      "SELECT user_id, subject, is_learner FROM course_members WHERE course_id = $1", {course});
}

std::map<Id, std::string> learners_of(Sql& sql, Id course) {
  std::map<Id, std::string> subjects;
  for (const CourseMember& member : course_members(sql, course)) {
    if (member.is_learner) subjects[member.user] = member.subject;
  }
  return subjects;
}

void set_course_member(Sql& sql, Id course, const CourseMember& member) {
  const std::int64_t changed = sql.run(
      "INSERT INTO course_members VALUES ($1, $2, $3, $4) ON CONFLICT (user_id, course_id) "
      "DO UPDATE SET subject = $3, is_learner = $4 "
      "WHERE course_members.subject <> $3 OR course_members.is_learner <> $4",
      {member.user, course, member.subject, member.is_learner});
  if (changed > 0) list_courses_of(sql, member.user);
}

void remove_course_member(Sql& sql, Id course, const CourseMember& member) {
  sql.run(
      "DELETE FROM scores WHERE subject = $2 AND is_sent = 0 AND line_item_id IN "
      "(SELECT id FROM line_items WHERE course_id = $1)",
      {course, member.subject});
  sql.run("DELETE FROM course_members WHERE user_id = $1 AND course_id = $2",
          {member.user, course});
  list_courses_of(sql, member.user);
}

void disown_memberships(Sql& sql, Id user) {
  empty_scores(sql,
               "(line_item_id, subject) IN (SELECT l.id, m.subject FROM line_items l JOIN "
               "course_members m ON m.course_id = l.course_id WHERE m.user_id = $2)",
               user);
  if (sql.run("DELETE FROM course_members WHERE user_id = $1", {user}) > 0)
    list_courses_of(sql, user);
}

std::vector<LineItem> all_line_items(Sql& sql) {
  return sql.all<LineItem>("SELECT id, course_id, assignment_id, url FROM line_items ORDER BY id");
}

void note_line_item(Sql& sql, const LineItem& item) {
  const Values values{item.course, item.assignment, item.url};
  sql.run(
      "INSERT INTO line_items (course_id, assignment_id, url) VALUES ($1, $2, $3) ON CONFLICT DO "
      "NOTHING",
      values);
  const auto relinked = sql.one<Id>(
      "UPDATE line_items SET assignment_id = $2 WHERE course_id = $1 AND url = $3 AND "
      "assignment_id <> $2 RETURNING id",
      values);
  if (relinked) empty_scores(sql, "line_item_id = $2", *relinked);
}

}  // namespace grader::server
