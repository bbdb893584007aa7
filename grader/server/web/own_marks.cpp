// A student's page on their released marks, where they can ask for another look.

#include "reports/class_reports.hpp"
#include "server/course/marker_input.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/marked_code.hpp"
#include "server/web/marking_access.hpp"
#include "server/web/rubric_view.hpp"
#include "server/web/submitting.hpp"

namespace grader::server {
namespace {

const CourseAssignment& released_assignment(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  if (assignment.record.released) return assignment;
  throw HttpError(404, tr("the marks of this assignment have not been released"));
}

Response show_own_marks(RequestContext& context) {
  const CourseAssignment& assignment = released_assignment(context);
  const Assignment& rules = *assignment.rules;
  Fields fields = assignment_fields(context, assignment);
  context.read([&](Sql& sql) {
    const StudentWork work = work_of(sql, *context.user, assignment, Audience::student);
    const StudentMarks marks = marks_of(work, assignment, context.content());
    std::vector<Fields> requests;
    for (const ReviewRequest& request : work.marking.requests)
      requests.push_back(request_fields(context, request));
    describe_marked_code(context, sql, work, marks.counting(), rules, fields);
    fields.set("rubric", rubric_rows(context, rules, marks, work.marking))
        .set("problems", problem_points(context, rules, marks))
        .set("requests", std::move(requests))
        .set("total", to_string(marks.so_far))
        .set("to_come", points_text(points_to_come(assignment, marks)))
        .flag("is_changed", marks.state() == MarkingState::changed)
        .flag("can_ask",
              context.user->role == Role::student && work.marking.open_request() == nullptr);
  });
  fields.set("worth", to_string(rules.points()))
      .set("typed_reason", replace_all(context.form["reason"], "\r", ""));
  return page(context, "own_marks", rules.title + tr(": your marks"), fields, "problems");
}

Response ask_for_another_look(RequestContext& context) {
  const CourseAssignment& assignment = released_assignment(context);
  if (context.user->role != Role::student)
    throw InputError(tr("only a student can ask for another look"));
  ReviewRequest request;
  request.student = context.user->name;
  request.reason = clean_comment(context.form["reason"]);
  if (request.reason.empty()) throw InputError(tr("say what should be looked at again, and why"));
  const std::vector<Id> students = context.write([&](Sql& sql) {
    const StudentWork work = work_of(sql, *context.user, assignment, Audience::student);
    if (work.marking.open_request() != nullptr) {
      throw HttpError(409, tr("a request about this work is open already; wait for its answer"));
    }
    limit_rate(context, context.site.submissions);
    save_request(sql, work.owner, request);
    return students_of(sql, work.owner);
  });
  announce_marks(context, assignment, students);
  return redirect(fmt::format("/assignments/{}/marks", assignment.id()));
}

}  // namespace

Routes own_mark_routes() {
  return {{"GET", "/assignments/{assignment}/marks", Access::member, show_own_marks},
          {"POST", "/assignments/{assignment}/marks", Access::member, ask_for_another_look,
           show_own_marks}};
}

}  // namespace grader::server
