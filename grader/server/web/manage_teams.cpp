// An instructor's page on an assignment's teams.

#include "server/course/teaming.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/field_changes.hpp"
#include "server/web/marking_access.hpp"

namespace grader::server {
namespace {

std::vector<User> all_students(Sql& sql) {
  std::vector<User> users = all_users(sql);
  std::erase_if(users, [](const User& user) { return user.role != Role::student; });
  return users;
}

Response show_teams(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  Fields fields = assignment_fields(context, assignment);
  context.read([&](Sql& sql) {
    TeamNames teams = teams_in(sql, assignment.id());
    TeamNames roster = roster_teams(sql);
    fields.flag("has_roster", !roster.empty());
    std::vector<Fields> rows;
    for (const User& student : all_students(sql)) {
      if (!student.active && !teams.contains(student.id)) continue;
      rows.emplace_back(context.locale)
          .set("user_id", std::to_string(student.id))
          .set("student", student.name)
          .set("login", student.login)
          .set("on_roster", roster[student.id]);
      describe_field(context, fmt::format("team:{}", student.id), teams[student.id], "team",
                     rows.back());
    }
    fields.set("students", std::move(rows))
        .set("deserted", join(deserted_teams(sql, assignment.id()), ", "));
  });
  fields.flag("in_teams", assignment.has_teams()).flag("is_saved", context.query.has("saved"));
  return page(context, "teams", assignment.rules->title + tr(": teams"), fields, "assignments");
}

TeamNames typed_moves(RequestContext& context, Sql& sql, Id assignment) {
  TeamNames teams = teams_in(sql, assignment);
  TeamNames moves;
  Message conflicts;
  for (const User& student : all_students(sql)) {
    const std::string field = fmt::format("team:{}", student.id);
    if (const auto typed = change_in(context, field, teams[student.id], conflicts))
      moves[student.id] = clean_team_name(*typed);
  }
  refuse_conflicts(context, conflicts);
  return moves;
}

Response save_teams(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  if (!assignment.has_teams()) throw InputError(tr("this assignment is not done in teams"));
  context.write([&](Sql& sql) {
    move_students(sql, assignment.id(),
                  context.form["action"] == "roster" ? roster_teams(sql)
                                                     : typed_moves(context, sql, assignment.id()));
  });
  context.site.course.events.course_changed();
  return redirect(fmt::format("/manage/gradebook/{}/teams?saved", assignment.id()));
}

}  // namespace

Routes team_routes() {
  return {{"GET", "/manage/gradebook/{assignment}/teams", Access::instructor, show_teams, nullptr,
           RequestPool::slow},
          {"POST", "/manage/gradebook/{assignment}/teams", Access::instructor, save_teams,
           show_teams, RequestPool::slow, BodyLimit::sheet}};
}

}  // namespace grader::server
