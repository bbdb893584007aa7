#include "server/web/progress.hpp"

namespace grader::server {

OwnProgress::OwnProgress(RequestContext& context)
    : context_(context), submissions_(context.read([&](Sql& sql) {
        return context.site.course.submissions.of(sql, *context.user);
      })) {
  const CourseAssignment& everything = context.content().everything();
  const StudentMarks marks =
      marks_of(*context.user, *submissions_, {}, everything, context.content());
  for (std::size_t i = 0; const Task& task : everything.rules->tasks)
    best_[task.problem.id] = {marks.cells[i++], task.points};
}

StudentWork OwnProgress::work_in(const CourseAssignment& assignment) const {
  return context_.read([&](Sql& sql) {
    return work_of(sql, *context_.user, assignment, Audience::student, submissions_);
  });
}

StudentMarks OwnProgress::in(const CourseAssignment& assignment) const {
  return marks_of(work_in(assignment), assignment, context_.content());
}

bool shows_board(const RequestContext& context, const CourseAssignment& assignment) {
  return assignment.id() != 0 &&
         (context.user->teaches() || (assignment.rules->board != Board::none &&
                                      assignment.has_opened(context.request.arrived)));
}

Standings::Standings(RequestContext& context, const CourseAssignment& assignment)
    : is_icpc(assignment.rules->board == Board::icpc),
      is_frozen(assignment.rules->freeze.value_or(Moment::max()) <= context.request.arrived &&
                (!context.user->teaches() || context.query.has("public"))) {
  if (!shows_board(context, assignment))
    throw HttpError(404, tr("this assignment has no scoreboard"));
  table = context.site.course.marks.table_of(assignment, context.content());
  scoreboard = is_frozen ? table->frozen : table->scoreboard;
}

}  // namespace grader::server
