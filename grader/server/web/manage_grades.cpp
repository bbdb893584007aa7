// An instructor's gradebook, its export, and similar programs.

#include "base/display.hpp"
#include "report/class_reports.hpp"
#include "server/course/exports.hpp"
#include "server/web/schedule_view.hpp"

namespace grader::server {
namespace {

Fields line_row(const Call& call, const Line& line, const Scheduled& scheduled) {
  const Assignment& rules = *scheduled.rules;
  std::string cells;
  for (std::size_t i = 0; i < line.cells.size(); ++i)
    cells += R"(<td class="number">)" + cell_html(call, line.cells[i], rules.tasks[i].points);
  const std::optional<Moment> deadline = scheduled.deadline_of(line.student);
  const bool is_blank = line.standing == Standing::missing && !rules.missing_is_zero;
  Fields fields(call.locale);
  fields.set("target", scheduled.id() == 0 ? "all" : std::to_string(scheduled.id()))
      .set("user_id", static_cast<std::size_t>(line.student.id))
      .set("login", line.student.login)
      .set("student", line.student.name)
      .set("total", is_blank ? "" : to_string(line.so_far))
      .flag("total_by_hand", line.by_hand)
      .exact("extension", deadline == rules.deadline ? "" : time_element(deadline))
      .exact("cells", cells);
  return fields;
}

Response download_grades(Call& call) {
  const Scheduled& scheduled = call.assignment(call.parameters[0]);
  return download(shorten(scheduled.rules->title.in(call.locale), 100) + " - grades.csv",
                  "text/csv; charset=utf-8",
                  export_grades(call.site.course, scheduled, call.syllabus(), call.locale));
}

Response show_similar(Call& call) {
  const Scheduled& scheduled = call.assignment(call.parameters[0]);
  const std::vector<Task>& tasks = scheduled.rules->tasks;
  const std::string& wanted = call.query["problem"];
  const Task* task = scheduled.task(wanted);
  if (task == nullptr && !wanted.empty()) throw not_found();
  std::vector<std::pair<std::string, Message>> options{{"", tr("All problems", "모든 문제")}};
  for (const Task& one : tasks) options.emplace_back(one.problem.id, one.problem.title);
  Fields fields = heading_fields(call, scheduled);
  fields.set("problem_choices", choices(call, options, wanted))
      .exact("matches",
             similar_submissions(call.site.course, scheduled, call.syllabus(), task, call.locale));
  return page(call, "similar",
              scheduled.rules->title + tr(": similar programs", ": 비슷한 프로그램"), fields,
              "desk");
}

}  // namespace

Response show_gradebook(Call& call) {
  const Scheduled& scheduled = call.assignment(call.parameters[0]);
  const Assignment& rules = *scheduled.rules;
  const auto table = call.site.course.boards.table_of(scheduled, call.syllabus());
  std::vector<const Line*> lines;
  for (const auto& line : table->lines) lines.push_back(line.get());
  std::vector<Fields> columns;
  std::size_t outdated = 0;
  std::size_t errors = 0;
  std::vector<std::size_t> solved(rules.tasks.size());
  for (const Line* line : lines) {
    for (std::size_t i = 0; const Cell& cell : line->cells) {
      solved[i++] += cell.verdict == Verdict::ac ? 1 : 0;
      outdated += cell.outdated;
      errors += cell.judge_errors;
    }
  }
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    columns.emplace_back(call.locale)
        .set("problem", rules.tasks[i].problem.title)
        .set("encoded", percent_encoded(rules.tasks[i].problem.id))
        .set("full", to_string(rules.tasks[i].points))
        .set("solved", solved[i]);
  }
  Fields fields = heading_fields(call, scheduled);
  fields.set("students", lines.size())
      .set("clashes", call.syllabus().clashes_of(scheduled, call.request.arrived))
      .set("outdated", outdated == 0 ? "" : std::to_string(outdated))
      .set("errors", errors == 0 ? "" : std::to_string(errors));
  std::erase_if(lines, [&](const Line* line) { return !is_sought(call, line->student); });
  const Slice slice(call, lines.size());
  std::string rows;
  for (std::size_t i = slice.begin; i < slice.end; ++i) {
    rows += row_html(call, *lines[i], "gradebook_row", false,
                     [&] { return line_row(call, *lines[i], scheduled); });
  }
  slice.describe(call, fields);
  fields.exact("rows", rows).set("columns", columns).set("worth", to_string(rules.points()));
  return page(call, "gradebook", rules.title + tr(": gradebook", " 성적부"), fields, "desk");
}

Routes gradebook_routes() {
  return {{"GET", "/manage/gradebook/{assignment}", Access::instructor, show_gradebook, nullptr,
           Lane::tallying},
          {"GET", "/manage/gradebook/{assignment}/grades.csv", Access::instructor, download_grades,
           nullptr, Lane::slow},
          {"GET", "/manage/gradebook/{assignment}/similar", Access::instructor, show_similar,
           nullptr, Lane::slow}};
}

}  // namespace grader::server
