// The page on which markers write and change an assignment's reusable comments.

#include "server/course/marker_input.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/marking_access.hpp"

namespace grader::server {
namespace {

/// All that its form can change.
std::string wording_of(const ReusableComment& comment) {
  return fmt::format("{}\n{}\n{}", comment.rubric_line, comment.deduction, comment.text);
}

/// If its form is being shown again, what was typed stays.
Fields reusable_form(const RequestContext& context, const ReusableComment& comment,
                     const Assignment& rules) {
  const bool is_typed =
      context.form.has("text") && number_in(context.form["comment"]).value_or(0) == comment.id;
  const std::string deduction = comment.id == 0 ? "" : to_string(Points{comment.deduction});
  std::vector<std::pair<std::string, Message>> lines;
  if (comment.id != 0 && find_rubric_line(rules, comment.rubric_line) == nullptr)
    lines.emplace_back(comment.rubric_line,
                       tr("{} (no longer in the rubric)", comment.rubric_line));
  for (const RubricLine& line : rules.rubric) lines.emplace_back(key_of(line), verbatim(line.name));
  Fields fields(context.locale);
  fields.set("reusable_id", comment.id == 0 ? "" : std::to_string(comment.id))
      .set("words", is_typed ? replace_all(context.form["text"], "\r", "") : comment.text)
      .set("amount", is_typed ? context.form["deduct"] : deduction)
      .set("holders", std::to_string(comment.holders))
      .set("version", version_of(wording_of(comment)))
      .set("line_choices",
           choices(context, lines, is_typed ? context.form["rubric"] : comment.rubric_line));
  return fields;
}

Response show_reusable(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  std::vector<Fields> forms;
  for (const ReusableComment& comment :
       context.read([&](Sql& sql) { return reusable_comments(sql, assignment.id()); }))
    forms.push_back(reusable_form(context, comment, *assignment.rules));
  if (!assignment.rules->rubric.empty())
    forms.push_back(reusable_form(context, {}, *assignment.rules));
  Fields fields = assignment_fields(context, assignment);
  fields.set("forms", std::move(forms));
  return page(context, "marking_comments", tr("Reusable comments"), fields, "marking");
}

void change_reusable(RequestContext& context, Sql& sql, const CourseAssignment& assignment) {
  const Form& form = context.form;
  const std::optional<Id> id = optional_number(form, "comment");
  const ReusableComment stored =
      id ? reusable_numbered(sql, assignment.id(), *id) : ReusableComment{};
  if (id && form.has("version") && form["version"] != version_of(wording_of(stored))) {
    throw HttpError(409, tr("another marker has changed it to '{0}', which takes off {1}, so "
                            "nothing was saved. Save again to replace that",
                            stored.text, to_string(Points{stored.deduction})));
  }
  if (id && form["action"] == "delete") {
    if (form["holders"] == std::to_string(stored.holders)) return remove_reusable(sql, *id);
    throw HttpError(409, tr("the number who have it is now {}, so it was not deleted. Delete it "
                            "again if you mean to",
                            stored.holders));
  }
  ReusableComment comment =
      reusable_from(*assignment.rules, form["rubric"], form["text"], form["deduct"]);
  comment.id = stored.id;
  save_reusable(sql, assignment.id(), comment);
}

Response save_reusable_form(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  context.write([&](Sql& sql) { change_reusable(context, sql, assignment); });
  announce_marks(context, assignment, {});
  if (assignment.record.released) context.site.course.events.course_changed();
  return redirect(fmt::format("/marking/{}/comments", assignment.id()));
}

}  // namespace

Routes reusable_comment_routes() {
  return {{"GET", "/marking/{assignment}/comments", Access::marker, show_reusable},
          {"POST", "/marking/{assignment}/comments", Access::marker, save_reusable_form,
           show_reusable}};
}

}  // namespace grader::server
