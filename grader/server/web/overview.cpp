// The front page, and an assignment's.

#include "reports/class_reports.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/progress.hpp"
#include "server/web/rubric_view.hpp"

namespace grader::server {
namespace {

Fields problem_row(const RequestContext& context, const PublishedProblem& published,
                   const GradebookCell& cell, Points full) {
  const Problem& problem = published.problem();
  const Limits limits = problem.limits(published.loaded->config);
  Fields fields(context.locale);
  fields.exact("cell", cell_html(context, cell, full))
      .set("path", path_of(published))
      .set("problem", problem.title)
      .set("alias", problem.aliases.empty() ? published.record.id : problem.aliases.front())
      .set("limits", to_string(limits.time) + " · " + to_string(limits.memory))
      .set("attempts", cell.attempts == 0 ? "" : std::to_string(cell.attempts))
      .set("full", to_string(full));
  return fields;
}

/// Those that are running, by deadline; then those to come; then the past ones, the latest first.
std::vector<const CourseAssignment*> by_urgency(RequestContext& context) {
  const Moment time = context.request.arrived;
  const auto order = [&](const CourseAssignment* one) {
    const Moment due = one->deadline_of(*context.user).value_or(Moment::max());
    return std::pair(due < time ? 2 : (one->has_opened(time) ? 0 : 1),
                     std::chrono::abs(due - time));
  };
  std::vector<const CourseAssignment*> all = context.content().timetable(&*context.user);
  std::stable_sort(all.begin(), all.end(),
                   [&](const auto* a, const auto* b) { return order(a) < order(b); });
  return all;
}

Response show_home(RequestContext& context) {
  const OwnProgress progress(context);
  std::vector<Fields> assignments;
  for (const CourseAssignment* one : by_urgency(context)) {
    const StudentMarks marks = progress.in(*one);
    assignments.emplace_back(assignment_fields(context, *one))
        .set("total", to_string(marks.so_far))
        .set("to_come", points_text(points_to_come(*one, marks)))
        .flag("is_released", one->record.released.has_value())
        .set("full", to_string(one->rules->points()));
  }
  std::vector<Fields> problems;
  for (const PublishedProblem* published :
       context.content().problems_for(*context.user, context.request.arrived)) {
    problems
        .emplace_back(problem_row(context, *published, progress.on(*published),
                                  progress.worth_of(*published)))
        .flag("hidden", !context.content().is_released(*published, context.request.arrived));
  }
  Fields fields(context.locale);
  fields.set("assignments", assignments).set("problems", problems);
  return page(context, "home", tr("Problems"), fields, "problems");
}

std::string names_in_team(RequestContext& context, const WorkOwner& owner) {
  if (!owner.team) return "";
  return context.read([&](Sql& sql) {
    Strings names;
    for (const Id member : members_of(sql, owner.team->id))
      names.push_back(find_user(sql, member).value().name);
    return join(names, ", ");
  });
}

Response show_assignment(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(std::to_string(context.id(0)));
  const Assignment& rules = *assignment.rules;
  const StudentWork work = OwnProgress(context).work_in(assignment);
  const StudentMarks marks = marks_of(work, assignment, context.content());
  std::vector<Fields> problems;
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    const PublishedProblem& published = *context.content().find_problem(rules.tasks[i].problem.id);
    problems.emplace_back(problem_row(context, published, marks.cells[i], rules.tasks[i].points))
        .set("letter", letter_for(i))
        .set("remark", marks.grade.marks[i].comment)
        .set("notes", marks.grade.marks[i].notes);
  }
  Fields fields = assignment_fields(context, assignment);
  fields.set("problems", problems)
      .set("rules", rules_in_words(rules, nullptr))
      .set("total", to_string(marks.so_far))
      .set("rubric", rubric_rows(context, rules, marks, work.marking))
      .set("to_come", points_text(points_to_come(assignment, marks)))
      .flag("is_released", assignment.record.released.has_value())
      .set("team", marks.grade.team)
      .set("teammates", names_in_team(context, work.owner))
      .flag("lacks_team", assignment.has_teams() && !work.owner.team && !context.user->marks())
      .set("worth", to_string(rules.points()))
      .flag("total_by_hand", marks.grade.overridden)
      .set("comment", marks.grade.comment);
  return page(context, "assignment", rules.title, fields, "problems");
}

}  // namespace

Routes overview_routes() {
  return {{"GET", "/", Access::member, show_home},
          {"GET", "/assignments/{assignment}", Access::member, show_assignment}};
}

}  // namespace grader::server
