#include "embedded/diagnosis_html.hpp"

#include "reports/diagnosis_words.hpp"
#include "reports/html.hpp"

namespace grader {
namespace {

std::vector<Fields> code_rows(std::string_view code, Locale locale) {
  std::vector<Fields> rows;
  for (const std::string& line : code_lines(code)) rows.emplace_back(locale).set("code", line);
  return rows;
}

std::optional<Fields> fix_section(const std::optional<Fix>& fix, Locale locale) {
  if (!fix) return std::nullopt;
  std::vector<Fields> edits;
  for (const LineChange& change : fix->edits) {
    edits.emplace_back(locale)
        .set("place", place_text(change))
        .set("removed", code_rows(change.before, locale))
        .set("added", code_rows(change.after, locale));
  }
  Fields fields(locale);
  return fields.set("edits", edits).set("checks", checks_text(*fix));
}

}  // namespace

std::string diagnosis_html(const Diagnosis& diagnosis, Locale locale) {
  std::vector<Fields> suspects;
  for (const Suspect& suspect : diagnosis.suspects) {
    suspects.emplace_back(locale)
        .set("file", suspect.file)
        .set("line", std::to_string(suspect.line))
        .set("reason", suspect.reason)
        .set("source", source_text(suspect));
  }
  std::vector<Fields> values;
  for (const ValueHistory& history : diagnosis.values)
    values.emplace_back(locale).set("name", name_text(history)).set("steps", values_text(history));
  return Fields(locale)
      .set("suspects", suspects)
      .set("values", values)
      .set("fix", fix_section(diagnosis.fix, locale))
      .set("why_no_fix", diagnosis.why_no_fix.value_or(Message{}))
      .fragment(embedded::diagnosis_html);
}

}  // namespace grader
