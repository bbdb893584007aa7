// Filling in a learning system's gradebook.

#include "course/grading/gradebook.hpp"
#include "server/course/exports.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/sheet_preview.hpp"

namespace grader::server {
namespace {

/// Gives each grade its row, and returns the grade of each row, or null.
std::vector<const Grade*> place_grades(const SheetPreview& preview, ClassReport& report) {
  require_distinct(preview.rows(), preview.logins());
  std::map<std::string, Grade*> by_login;
  for (Grade& grade : report.grades) by_login[login_key(grade.id)] = &grade;
  std::vector<const Grade*> grades(preview.rows().size());
  for (std::size_t i = 0; i < grades.size(); ++i) {
    const std::string& login = preview.logins()[i];
    if (login.empty()) continue;
    const auto found = by_login.find(login_key(login));
    if (found == by_login.end()) {
      throw InputError(tr("no active student has the login '{}'", login));
    }
    found->second->gradebook_row = preview.rows()[i].row;
    grades[i] = found->second;
  }
  return grades;
}

Message value_text(const Grade& grade, const Gradebook& gradebook, const Assignment& rules) {
  if (!grade.total) {
    if (grade.standing == Standing::missing) return tr("stays: nothing was handed in");
    const auto is_marked = [](const RubricMark& mark) { return mark.earned.has_value(); };
    return std::ranges::all_of(grade.rubric, is_marked) ? tr("stays: a verdict is missing")
                                                        : tr("stays: it is not marked yet");
  }
  const auto value = gradebook.value_for(*grade.gradebook_row, *grade.total, rules);
  return value ? verbatim(to_string(*value)) : tr("stays");
}

Response preview_or_fill(RequestContext& context, const Sheet& sheet, const Form::Field& file) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  const Assignment& rules = *assignment.rules;
  const GradeColumns found = grade_columns(sheet, context.form["column"], rules);
  const std::string heading = found.chosen ? sheet.headings()[found.chosen] : "";
  const bool by_name = context.form.has("by_name");
  SheetPreview preview(context, sheet, file, {heading, by_name ? "by name" : ""});
  preview.set_totals_column(found.chosen);
  preview.pair(
      context.read([&](Sql& sql) { return pair_with_students(sql, preview.rows(), by_name); }));
  ClassReport report = report_of(context.site.course, assignment, context.content());
  std::vector<const Grade*> grades(preview.rows().size());
  std::optional<Gradebook> gradebook;
  if (context.error.en.empty()) {
    if (!found.chosen) {
      throw InputError(tr("{}. If one of its columns is for '{}', choose it below", found.why_none,
                          rules.title));
    }
    grades = place_grades(preview, report);
    std::string bytes = gradebook.emplace(sheet, *found.chosen).filled(report);
    if (preview.is_accepted())
      return download(file.filename, "application/octet-stream", std::move(bytes));
  }
  Fields fields = preview.fields([&](std::size_t row, Fields& own) {
    const std::string& before = sheet.rows()[*preview.rows()[row].row][found.chosen];
    const Message after =
        grades[row] != nullptr ? value_text(*grades[row], *gradebook, rules) : tr("stays");
    own.set("before", before).set("after", after);
  });
  std::vector<std::pair<std::string, Message>> headings;
  if (!found.chosen) headings.emplace_back("", tr("Choose one"));
  for (const Sheet::Cell& cell : sheet.headings().cells) {
    if (!cell.text.empty()) headings.emplace_back(cell.text, verbatim(cell.text));
  }
  fields.set("target", context.parameters[0])
      .set("title", rules.title)
      .set("column_choices", choices(context, headings, heading))
      .flag("by_name", by_name)
      .flag("is_ready", gradebook.has_value())
      .set("notes", report.notes);
  return page(context, "gradebook_preview", tr("Check the gradebook"), fields, "assignments");
}

Response fill_export(RequestContext& context) {
  context.assignment(context.parameters[0]);
  return with_sheet(context, "gradebook", std::bind_front(preview_or_fill, std::ref(context)));
}

}  // namespace

Routes gradebook_upload_routes() {
  return {{"POST", "/manage/gradebook/{assignment}/fill", Access::instructor, fill_export,
           show_gradebook, RequestPool::slow, BodyLimit::sheet}};
}

}  // namespace grader::server
