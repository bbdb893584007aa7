// An instructor's page on one student's marks, with scores and comments by hand.

#include "course/grading/overrides.hpp"
#include "reports/class_reports.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/field_changes.hpp"
#include "server/web/marking_access.hpp"
#include "server/web/rubric_view.hpp"
#include "server/web/submission_view.hpp"

namespace grader::server {
namespace {

User student_at(const RequestContext& context, Sql& sql) {
  return required_student(find_user(sql, context.id(1)));
}

Adjustment stored_for(const std::string& problem, const std::vector<Adjustment>& stored) {
  const auto found = std::ranges::find(stored, problem, &Adjustment::problem);
  return found == stored.end() ? Adjustment{problem, std::nullopt, ""} : *found;
}

std::string score_text(const Adjustment& adjustment) {
  return adjustment.hundredths ? to_string(Points{*adjustment.hundredths}) : "";
}

void describe_adjustment(const RequestContext& context, const Adjustment& stored, Fields& fields) {
  describe_field(context, "score:" + stored.problem, score_text(stored), "given", fields);
  describe_field(context, "comment:" + stored.problem, stored.comment, "remark", fields);
}

Response show_grade(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  const Assignment& rules = *assignment.rules;
  const CourseContent& content = context.content();
  const auto id = assignment.id() == 0 ? std::nullopt : std::optional(assignment.id());
  const auto [work, submissions] = context.read([&](Sql& sql) {
    const User user = student_at(context, sql);
    return std::pair(work_of(sql, user, assignment, Audience::marker),
                     list_submissions(sql, {.assignment = id, .member = user.id}, 100));
  });
  const StudentMarks marks = marks_of(work, assignment, content);
  const std::vector<Adjustment>& stored = work.adjustments;
  const User& student = work.student;
  std::vector<Fields> problems;
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    const Task& task = rules.tasks[i];
    problems.emplace_back(context.locale)
        .exact("cell", cell_html(context, marks.cells[i], task.points))
        .set("problem", task.problem.title)
        .set("problem_id", task.problem.id)
        .set("full", to_string(task.points))
        .set("notes", marks.grade.marks[i].notes);
    describe_adjustment(context, stored_for(task.problem.id, stored), problems.back());
  }
  Fields fields = heading_fields(context, assignment);
  describe_adjustment(context, stored_for("", stored), fields);
  fields.set("student", student.name)
      .set("login", student.login)
      .set("problems", problems)
      .set("user_id", std::to_string(student.id))
      .set("team", marks.grade.team)
      .set("rubric", rubric_rows(context, rules, marks, work.marking))
      .flag("is_held", marks.awaits_marker())
      .flag("shows_user", work.owner.team.has_value())
      .set("total", to_string(marks.so_far))
      .set("worth", to_string(rules.points()))
      .flag("asks_above", context.form.has("asks_above"))
      .set("submissions", submission_rows(context, submissions))
      .flag("shows_problem", true);
  return page(context, "grade", verbatim(student.name + " · ") + rules.title, fields,
              "assignments");
}

Adjustment adjusted(RequestContext& context, Adjustment adjustment, Points full,
                    Message& conflicts) {
  if (const auto comment =
          change_in(context, "comment:" + adjustment.problem, adjustment.comment, conflicts))
    adjustment.comment = *comment;
  const auto typed =
      change_in(context, "score:" + adjustment.problem, score_text(adjustment), conflicts);
  if (!typed) return adjustment;
  const std::optional<Points> score = score_in(*typed);
  if (score > full && !context.form.has("above")) {
    context.form.add({"asks_above", ""});
    throw InputError(tr("{} is more than the full {}. If you mean it, tick the box below",
                        to_string(*score), to_string(full)));
  }
  adjustment.hundredths = score ? std::optional(score->hundredths) : std::nullopt;
  return adjustment;
}

Response adjust_grade(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  if (assignment.id() == 0) throw not_found();
  std::map<std::string, Points> full{{"", assignment.rules->points()}};
  for (const Task& task : assignment.rules->tasks) full[task.problem.id] = task.points;
  context.write([&](Sql& sql) {
    const Id student = student_at(context, sql).id;
    const std::vector<Adjustment> stored = adjustments_of(sql, assignment.id(), student);
    Message conflicts;
    for (const auto& [problem, points] : full) {
      const Adjustment before = stored_for(problem, stored);
      const Adjustment after = adjusted(context, before, points, conflicts);
      if (after != before) set_adjustment(sql, assignment.id(), student, after);
    }
    refuse_conflicts(context, conflicts);
  });
  context.site.course.events.course_changed(context.id(1));
  return redirect(fmt::format("/manage/gradebook/{}", assignment.id()));
}

}  // namespace

Routes override_routes() {
  return {{"GET", "/manage/gradebook/{assignment}/students/{id}", Access::instructor, show_grade},
          {"POST", "/manage/gradebook/{assignment}/students/{id}", Access::instructor, adjust_grade,
           show_grade}};
}

}  // namespace grader::server
