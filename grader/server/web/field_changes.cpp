#include "server/web/field_changes.hpp"

namespace grader::server {

void describe_field(const RequestContext& context, const std::string& field,
                    const std::string& stored, const std::string& name, Fields& fields) {
  const Form& form = context.form;
  const bool is_typed = form.has(field) && form[field] != form["was-" + field];
  const bool keeps_old = is_typed && !form.has("conflict");
  fields.set(name.c_str(), replace_all(is_typed ? form[field] : stored, "\r\n", "\n"))
      .set(("was_" + name).c_str(),
           replace_all(keeps_old ? form["was-" + field] : stored, "\r\n", "\n"));
}

std::optional<std::string> change_in(const RequestContext& context, const std::string& field,
                                     const std::string& stored, Message& conflicts) {
  const std::string typed = replace_all(trim(context.form[field]), "\r\n", "\n");
  const bool knows = context.form.has("was-" + field);
  const std::string was = replace_all(context.form["was-" + field], "\r\n", "\n");
  // A browser takes the line breaks out of a one-line field.
  const bool is_untouched = knows && (typed == was || typed == replace_all(was, "\n", ""));
  if (!context.form.has(field) || typed == stored || is_untouched) return std::nullopt;
  if (!knows || was == stored) return typed;
  conflicts = conflicts + tr("where you typed '{}', '{}' was saved; ", typed, stored);
  return std::nullopt;
}

std::optional<bool> tick_in(const RequestContext& context, const std::string& field) {
  const bool is_ticked = context.form.has(field);
  const bool was_ticked = !context.form["was-" + field].empty();
  return is_ticked == was_ticked ? std::nullopt : std::optional(is_ticked);
}

void refuse_conflicts(RequestContext& context, const Message& conflicts) {
  if (conflicts.en.empty()) return;
  context.form.add({"conflict", ""});
  throw HttpError(409, conflicts + tr("that was after you opened this page, so nothing of yours "
                                      "was saved. Save again to replace it"));
}

}  // namespace grader::server
