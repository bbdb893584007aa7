// An instructor's gradebook, its export, and similar programs.

#include "reports/class_reports.hpp"
#include "server/course/exports.hpp"
#include "server/web/assignment_view.hpp"
#include "support/base/display.hpp"

namespace grader::server {
namespace {

Fields gradebook_row(const RequestContext& context, const StudentRow& row,
                     const CourseAssignment& assignment) {
  const Assignment& rules = *assignment.rules;
  std::string cells;
  for (std::size_t i = 0; i < row.cells.size(); ++i)
    cells += R"(<td class="number">)" + cell_html(context, row.cells[i], rules.tasks[i].points);
  for (const RubricMark& mark : row.rubric) {
    const std::optional<Points> points = mark.points ? mark.points : mark.earned;
    cells += R"(<td class="number">)" +
             (points ? to_string(*points) : R"(<span class="faint">–</span>)");
  }
  const std::optional<Moment> deadline = assignment.deadline_of(row.student);
  const bool is_blank = row.standing == Standing::missing && !rules.missing_is_zero;
  Fields fields(context.locale);
  fields.set("target", assignment.id() == 0 ? "all" : std::to_string(assignment.id()))
      .set("user_id", static_cast<std::size_t>(row.student.id))
      .set("login", row.student.login)
      .set("student", row.student.name)
      .set("team", row.team ? row.team->name : "")
      .set("total", is_blank || row.awaits_marker ? "" : to_string(row.so_far))
      .flag("is_held", row.awaits_marker)
      .flag("total_by_hand", row.by_hand)
      .exact("extension", deadline == rules.deadline ? "" : time_element(deadline))
      .exact("cells", cells);
  return fields;
}

Response download_grades(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  return download(
      shorten(assignment.rules->title.in(context.locale), 100) + " - grades.csv",
      "text/csv; charset=utf-8",
      grades_csv(report_of(context.site.course, assignment, context.content()), context.locale));
}

Response show_similar(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  const std::vector<Task>& tasks = assignment.rules->tasks;
  const std::string& wanted = context.query["problem"];
  const Task* task = assignment.task(wanted);
  if (task == nullptr && !wanted.empty()) throw not_found();
  std::vector<std::pair<std::string, Message>> options{{"", tr("All problems")}};
  for (const Task& one : tasks) options.emplace_back(one.problem.id, one.problem.title);
  Fields fields = heading_fields(context, assignment);
  fields.set("problem_choices", choices(context, options, wanted));
  compare_submissions(context.site.course, assignment, context.content(), task,
                      [&](const SimilarReport& report) {
                        fields.exact("matches", matches_html(report, context.locale));
                      });
  return page(context, "similar", assignment.rules->title + tr(": similar programs"), fields,
              "assignments");
}

}  // namespace

Response show_gradebook(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  const Assignment& rules = *assignment.rules;
  const auto table = context.site.course.marks.table_of(assignment, context.content());
  std::vector<const StudentRow*> rows;
  for (const auto& row : table->rows) rows.push_back(row.get());
  std::vector<Fields> columns;
  std::size_t outdated = 0;
  std::size_t errors = 0;
  std::vector<std::size_t> solved(rules.tasks.size());
  for (const StudentRow* row : rows) {
    for (std::size_t i = 0; const GradebookCell& cell : row->cells) {
      solved[i++] += cell.verdict == Verdict::ac ? 1 : 0;
      outdated += cell.outdated;
      errors += cell.judge_errors;
    }
  }
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    columns.emplace_back(context.locale)
        .set("problem", rules.tasks[i].problem.title)
        .set("encoded", percent_encoded(rules.tasks[i].problem.id))
        .set("full", to_string(rules.tasks[i].points))
        .set("solved", solved[i]);
  }
  std::vector<Fields> lines;
  for (const RubricLine& line : rules.rubric)
    lines.emplace_back(context.locale)
        .set("line_name", line.name)
        .set("full", to_string(line.points));
  const auto held = std::ranges::count_if(rows, &StudentRow::awaits_marker);
  Fields fields = heading_fields(context, assignment);
  fields.set("students", rows.size())
      .set("rubric", lines)
      .set("held", held == 0 ? "" : std::to_string(held))
      .flag("in_teams", assignment.has_teams())
      .set("clashes", context.content().clashes_of(assignment, context.request.arrived))
      .set("outdated", outdated == 0 ? "" : std::to_string(outdated))
      .set("errors", errors == 0 ? "" : std::to_string(errors));
  std::erase_if(rows, [&](const StudentRow* row) { return !is_sought(context, row->student); });
  const ListPage list_page(context, rows.size());
  std::string html;
  for (std::size_t i = list_page.begin; i < list_page.end; ++i) {
    const StudentRow& row = *rows[i];
    const RowHtmlCache::Key key{"gradebook_row", assignment.id(), row.student.id, context.locale};
    html += context.site.rows.get(
        key, row.serial, [&] { return row_html(key, gradebook_row(context, row, assignment)); });
  }
  list_page.describe(context, fields);
  fields.exact("rows", html).set("columns", columns).set("worth", to_string(rules.points()));
  return page(context, "gradebook", rules.title + tr(": gradebook"), fields, "assignments");
}

Routes gradebook_routes() {
  return {{"GET", "/manage/gradebook/{assignment}", Access::instructor, show_gradebook, nullptr,
           RequestPool::marks},
          {"GET", "/manage/gradebook/{assignment}/grades.csv", Access::instructor, download_grades,
           nullptr, RequestPool::slow},
          {"GET", "/manage/gradebook/{assignment}/similar", Access::instructor, show_similar,
           nullptr, RequestPool::slow}};
}

}  // namespace grader::server
