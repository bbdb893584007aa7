// The API's marks by people, and their release.

#include "server/course/marker_input.hpp"
#include "server/web/api.hpp"
#include "server/web/marking_access.hpp"
#include "server/web/routes.hpp"

namespace grader::server {
namespace {

Json comment_json(const MarkerComment& comment, const Assignment& rules) {
  const RubricLine* line = find_rubric_line(rules, comment.rubric_line);
  return {{"id", comment.id},
          {"text", comment.text},
          {"rubric", line != nullptr ? Json(line->name) : Json()},
          {"deduction", number_of(Points{line != nullptr ? comment.deduction : 0})},
          {"submission", comment.submission ? Json(*comment.submission) : Json()},
          {"filename", or_null(comment.filename)},
          {"line", comment.submission ? Json(comment.line) : Json()}};
}

Json request_json(const ReviewRequest& request) {
  return {{"reason", request.reason},
          {"answer", or_null(request.answer)},
          {"open", request.is_open},
          {"asked", time_value(request.asked)}};
}

Json marks_json(const StudentWork& work, const CourseAssignment& assignment,
                const CourseContent& content) {
  const Assignment& rules = *assignment.rules;
  const StudentMarks marks = marks_of(work, assignment, content);
  Json problems = Json::array();
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    const Id submission = marks.cells[i].submission;
    problems.push_back({{"id", rules.tasks[i].problem.id},
                        {"points", number_of(marks.grade.marks[i].points)},
                        {"max_points", number_of(rules.tasks[i].points)},
                        {"submission", submission != 0 ? Json(submission) : Json()}});
  }
  Json rubric = Json::array();
  for (std::size_t i = 0; i < rules.rubric.size(); ++i) {
    const RubricMark& mark = marks.grade.rubric[i];
    rubric.push_back({{"name", rules.rubric[i].name},
                      {"state", to_string(marks.lines[i])},
                      {"earned", number_of(mark.earned)},
                      {"points", number_of(mark.points)},
                      {"max_points", number_of(rules.rubric[i].points)},
                      {"comment", mark.comment}});
  }
  return {
      {"user", work.student.login},
      {"name", work.student.name},
      {"team", or_null(marks.grade.team)},
      {"status", to_string(marks.grade.standing)},
      {"total", number_of(marks.grade.total)},
      {"problems", problems},
      {"rubric", rubric},
      {"comments", array_of(work.marking.comments,
                            [&](const MarkerComment& one) { return comment_json(one, rules); })},
      {"requests", array_of(work.marking.requests, request_json)}};
}

Response api_own_marks(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  const Json marks = context.read([&](Sql& sql) {
    return marks_json(work_of(sql, *context.user, assignment, Audience::student), assignment,
                      context.content());
  });
  return json_reply({{"released", assignment.record.released.has_value()}, {"marks", marks}});
}

Response api_class_marks(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  Json students = Json::array();
  context.read([&](Sql& sql) {
    for (const User& user : all_users(sql)) {
      if (user.role != Role::student || !user.active) continue;
      students.push_back(marks_json(work_of(sql, user, assignment, Audience::marker), assignment,
                                    context.content()));
    }
  });
  return json_reply({{"released", assignment.record.released.has_value()},
                     {"max_points", number_of(assignment.rules->points())},
                     {"students", std::move(students)}});
}

/// Changes the work of the student whom the path names, and replies with their marks.
Response change_marks(RequestContext& context, const CourseAssignment& assignment,
                      const std::function<void(Sql&, const MarkedWork&)>& change) {
  std::vector<Id> students;
  const Json marks = context.write([&](Sql& sql) {
    const User student = required_student(find_login(sql, context.parameters[1]));
    const MarkedWork work(sql, student, assignment, context.content());
    change(sql, work);
    students = students_of(sql, work.owner);
    return marks_json(work_of(sql, student, assignment, Audience::marker), assignment,
                      context.content());
  });
  announce_marks(context, assignment, students);
  return json_reply({{"released", assignment.record.released.has_value()}, {"marks", marks}});
}

Response api_mark_line(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  const JsonBody body(context.request);
  const RubricLine& line = rubric_line_called(*assignment.rules, body.text("rubric"));
  const LineChange change{body.number_text("score"), body.optional_text("comment"),
                          !body.has("marked") || body.truth("marked")};
  return change_marks(context, assignment, [&](Sql& sql, const MarkedWork& work) {
    change_line(sql, work, line, change, work.counting, *context.user);
  });
}

Response api_add_comment(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  const JsonBody body(context.request);
  return change_marks(context, assignment, [&](Sql& sql, const MarkedWork& work) {
    MarkerComment comment =
        comment_from(sql, assignment, body.text("text"), body.optional_text("rubric"),
                     body.number_text("deduction"));
    comment.marker = context.user->name;
    comment.submission = body.whole_number("submission");
    if (comment.submission) {
      comment.filename = body.text("filename");
      comment.line = body.whole_number("line").value_or(0);
    } else if (body.has("filename") || body.has("line")) {
      throw InputError(tr("a comment on a line needs its 'submission'"));
    }
    place_comment(sql, work, comment);
  });
}

Response api_release(RequestContext& context) {
  const bool is_released = JsonBody(context.request).truth("released");
  release_marks(context, is_released);
  return json_reply({{"released", is_released}});
}

}  // namespace

Routes api_mark_routes() {
  return {{"GET", "/api/v1/assignments/{assignment}/marks", Access::member, api_own_marks},
          {"PUT", "/api/v1/assignments/{assignment}/release", Access::instructor, api_release},
          {"GET", "/api/v1/marking/{assignment}", Access::marker, api_class_marks, nullptr,
           RequestPool::slow},
          {"PUT", "/api/v1/marking/{assignment}/students/{login}", Access::marker, api_mark_line},
          {"POST", "/api/v1/marking/{assignment}/students/{login}/comments", Access::marker,
           api_add_comment}};
}

}  // namespace grader::server
