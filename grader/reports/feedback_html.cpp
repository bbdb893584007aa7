#include "embedded/feedback_html.hpp"

#include "reports/class_reports.hpp"
#include "reports/html.hpp"

namespace grader {
namespace {

Fields task_fields(const Mark& mark, const Task& task, const ClassReport& report, Locale locale) {
  Strings files;
  for (std::size_t i = 0; mark.answer != nullptr && i < mark.answer->files.size(); ++i)
    files.push_back(mark.answer->files[i].name);
  Fields fields(locale);
  if (mark.summary) {
    const Result result = report.student_result_of(*mark.summary, task);
    fields.set("verdict", name_of(result.verdict))
        .set("tone", tone_class(result.verdict))
        .set("language", result.language_name)
        .exact("details", result_html(result, locale));
  }
  return fields.set("title", task.problem.title)
      .set("points", points_text(mark.points))
      .set("full", to_string(task.points))
      .set("earned",
           mark.share_lost > 0 && mark.points && !mark.overridden ? to_string(mark.earned) : "")
      .flag("by_hand", mark.overridden)
      .flag("absent", mark.standing == Standing::missing)
      .set("files", join(files, ", "))
      .set("submitted", mark.submitted
                            ? replace_all(to_iso(*mark.submitted, report.assignment.zone), "T", " ")
                            : "")
      .set("comment", mark.comment)
      .set("notes", mark.notes)
      .flag("result", mark.summary.has_value());
}

std::vector<Fields> rubric_rows(const Grade& grade, const Assignment& assignment, Locale locale) {
  std::vector<Fields> rows;
  for (std::size_t i = 0; i < grade.rubric.size(); ++i) {
    const RubricMark& mark = grade.rubric[i];
    const RubricLine& line = assignment.rubric[i];
    rows.emplace_back(locale)
        .set("line", line.name)
        .set("description", line.description)
        .set("points", points_text(mark.points))
        .set("full", to_string(line.points))
        .set("earned", mark.earned != mark.points ? points_text(mark.earned) : "")
        .flag("unmarked", is_one_of(line.name, left_to_mark(grade, assignment)))
        .set("comment", mark.comment);
  }
  return rows;
}

std::vector<Fields> remark_rows(const Grade& grade, Locale locale) {
  std::vector<Fields> rows;
  for (const MarkerRemark& remark : grade.remarks) {
    rows.emplace_back(locale)
        .set("place", remark.code ? to_string(*remark.code) : "")
        .set("source", remark.source)
        .set("line", remark.rubric_line)
        .set("deduction", points_text(remark.deduction))
        .set("comment", remark.comment);
  }
  return rows;
}

}  // namespace

std::string feedback_html(const Grade& grade, const ClassReport& report, Locale locale) {
  const Assignment& assignment = report.assignment;
  std::vector<Fields> tasks;
  for (std::size_t i = 0; i < grade.marks.size(); ++i)
    tasks.push_back(task_fields(grade.marks[i], assignment.tasks[i], report, locale));
  std::vector<Fields> unmatched;
  for (const std::size_t position : grade.unmatched) {
    const SetAside& one = report.unmatched[position];
    unmatched.emplace_back(locale).set("file", one.file).set("reason", one.reason);
  }
  return Fields(locale)
      .set("assignment", assignment.title)
      .set("name", grade.name)
      .set("id", grade.id == grade.name ? "" : grade.id)
      .set("total", points_text(grade.total))
      .set("full", to_string(assignment.points()))
      .flag("by_hand", grade.overridden)
      .flag("is_open", !grade.total && grade.standing != Standing::missing)
      .set("comment", grade.comment)
      .set("tasks", tasks)
      .set("rubric", rubric_rows(grade, assignment, locale))
      .set("rubric_penalty", rubric_penalty_text(grade))
      .set("remarks", remark_rows(grade, locale))
      .set("unmatched", unmatched)
      .page(assignment.title + verbatim(" · " + grade.name), embedded::feedback_html);
}

}  // namespace grader
