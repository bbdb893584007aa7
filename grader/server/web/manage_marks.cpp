// An instructor's page on one student's marks, with scores and comments by hand.

#include "course/grading/overrides.hpp"
#include "reports/class_reports.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/submission_view.hpp"

namespace grader::server {
namespace {

User student_at(const RequestContext& context, Sql& sql) {
  const std::optional<User> user = find_user(sql, context.id(1));
  if (user && user->role == Role::student) return *user;
  throw not_found();
}

Adjustment stored_for(const std::string& problem, const std::vector<Adjustment>& stored) {
  const auto found = std::ranges::find(stored, problem, &Adjustment::problem);
  return found == stored.end() ? Adjustment{problem, std::nullopt, ""} : *found;
}

std::string score_text(const Adjustment& adjustment) {
  return adjustment.hundredths ? to_string(Points{*adjustment.hundredths}) : "";
}

/// Each field comes with what it held when the page was made, so that only what was changed is
/// saved. If the form is being shown again, what was typed stays.
void describe_adjustment(const RequestContext& context, const Adjustment& stored, Fields& fields) {
  const auto describe = [&](const char* name, const char* was, const std::string& field,
                            const std::string& value) {
    const bool is_typed =
        context.form.has(field) && context.form[field] != context.form["was-" + field];
    fields.set(name, is_typed ? context.form[field] : value)
        .set(was, is_typed && !context.form.has("conflict") ? context.form["was-" + field] : value);
  };
  describe("given", "was_given", "score:" + stored.problem, score_text(stored));
  describe("remark", "was_remark", "comment:" + stored.problem, stored.comment);
}

Response show_grade(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  const Assignment& rules = *assignment.rules;
  const CourseContent& content = context.content();
  const auto id = assignment.id() == 0 ? std::nullopt : std::optional(assignment.id());
  const auto [student, marks, stored, submissions] = context.read([&](Sql& sql) {
    const User user = student_at(context, sql);
    return std::tuple(user, marks_of(sql, user, assignment, content),
                      adjustments_of(sql, assignment.id(), user.id),
                      list_submissions(sql, {.user = user.id, .assignment = id}, 100));
  });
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
      .set("total", to_string(marks.so_far))
      .set("worth", to_string(rules.points()))
      .flag("asks_above", context.form.has("asks_above"))
      .set("submissions", submission_rows(context, submissions))
      .flag("shows_problem", true);
  return page(context, "grade", verbatim(student.name + " · ") + rules.title, fields,
              "assignments");
}

/// What was typed in a field, if that is a change. If someone else has changed it too, that
/// goes to `conflicts`.
std::optional<std::string> change_in(const RequestContext& context, const std::string& field,
                                     const std::string& stored, Message& conflicts) {
  const std::string typed = replace_all(trim(context.form[field]), "\r\n", "\n");
  const bool knows = context.form.has("was-" + field);
  const std::string was = replace_all(context.form["was-" + field], "\r\n", "\n");
  // A browser takes the line breaks out of a one-line field.
  if (!context.form.has(field) || typed == stored || (knows && typed == replace_all(was, "\n", "")))
    return std::nullopt;
  if (!knows || was == stored) return typed;
  conflicts = conflicts + tr("where you typed '{}', '{}' was saved; ", typed, stored);
  return std::nullopt;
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
    if (conflicts.en.empty()) return;
    context.form.add({"conflict", ""});
    throw HttpError(409, conflicts + tr("that was after you opened this page, so nothing of yours "
                                        "was saved. Save again to replace it"));
  });
  context.site.course.events.course_changed(context.id(1));
  return redirect(fmt::format("/manage/gradebook/{}", assignment.id()));
}

}  // namespace

Routes marking_routes() {
  return {{"GET", "/manage/gradebook/{assignment}/students/{id}", Access::instructor, show_grade},
          {"POST", "/manage/gradebook/{assignment}/students/{id}", Access::instructor, adjust_grade,
           show_grade}};
}

}  // namespace grader::server
