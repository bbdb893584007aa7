#include "server/web/rubric_view.hpp"

#include "reports/class_reports.hpp"
#include "server/web/marked_code.hpp"

namespace grader::server {

void describe_state(MarkingState state, Fields& fields) {
  for (const auto& [one, name] : name_table(state))
    fields.flag(("is_" + std::string(name)).c_str(), one == state);
}

std::vector<Fields> problem_points(const RequestContext& context, const Assignment& rules,
                                   const StudentMarks& marks) {
  std::vector<Fields> problems;
  for (const Task& task : rules.tasks) {
    const std::size_t i = problems.size();
    problems.emplace_back(context.locale)
        .set("problem", task.problem.title)
        .exact("cell", cell_html(context, marks.cells[i], task.points))
        .set("full", to_string(task.points));
  }
  return problems;
}

std::vector<Fields> rubric_rows(const RequestContext& context, const Assignment& rules,
                                const StudentMarks& marks, const Marking& marking) {
  std::vector<Fields> rows;
  for (const RubricLine& line : rules.rubric) {
    const RubricMark& mark = marks.grade.rubric[rows.size()];
    std::vector<Fields> deductions;
    for (const MarkerComment* comment : deductions_of(line, marking)) {
      if (!mark.earned) break;
      deductions.emplace_back(context.locale)
          .set("words", comment->text)
          .set("deduction", deduction_text(comment->deduction));
    }
    const bool is_reduced = mark.points && mark.points != mark.earned;
    rows.emplace_back(context.locale)
        .set("line_name", line.name)
        .set("description", line.description)
        .set("full", to_string(line.points))
        .set("mark", points_text(mark.points ? mark.points : mark.earned))
        .set("before_penalty", is_reduced ? points_text(mark.earned) : "")
        .set("remark", mark.comment)
        .set("deductions", std::move(deductions));
  }
  return rows;
}

std::optional<Points> points_to_come(const CourseAssignment& assignment,
                                     const StudentMarks& marks) {
  if (marks.grade.overridden || (assignment.record.released && !marks.awaits_marker()))
    return std::nullopt;
  std::optional<Points> points;
  for (std::size_t i = 0; i < marks.lines.size(); ++i) {
    if (marks.lines[i] != MarkingState::marked)
      points = points.value_or(Points{}) + assignment.rules->rubric[i].points;
  }
  return points;
}

Fields request_fields(const RequestContext& context, const ReviewRequest& request) {
  Fields fields(context.locale);
  fields.set("request_id", std::to_string(request.id))
      .set("asker", request.student)
      .exact("asked", time_element(request.asked))
      .set("reason", request.reason)
      .set("answer", request.answer)
      .flag("is_open", request.is_open);
  return fields;
}

}  // namespace grader::server
