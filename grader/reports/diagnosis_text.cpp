// The suspects, the values and the fix, for a terminal.

#include "reports/diagnosis_words.hpp"
#include "reports/text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

void add_suspects(Page& page, const std::vector<Suspect>& suspects) {
  if (suspects.empty()) return;
  page.add("\n").line(tr("Where the mistake may be"), Tone::strong);
  for (const Suspect& suspect : suspects) {
    page.add("  ").add(place_text(suspect), Tone::caution);
    page.line(suspect.reason.empty() ? Message{} : verbatim("  ") + suspect.reason);
    page.add(fmt::format("  {:>4} │ ", suspect.line), Tone::faint).line(source_text(suspect));
  }
}

void add_values(Page& page, const std::vector<ValueHistory>& histories) {
  if (histories.empty()) return;
  page.add("\n").line(tr("How the values change on the failing input"), Tone::strong);
  std::size_t width = 0;
  for (const ValueHistory& history : histories)
    width = std::max(width, display_width(name_text(history)));
  for (const ValueHistory& history : histories)
    page.line("  " + pad(name_text(history), width) + "  " + values_text(history));
}

void add_fix(Page& page, const Fix& fix) {
  page.add("\n").line(tr("A change that passes"), Tone::strong);
  for (const LineChange& change : fix.edits) {
    page.add("  ").line(place_text(change), Tone::caution);
    for (const std::string& line : code_lines(change.before))
      page.add("  ").line("- " + line, Tone::bad);
    for (const std::string& line : code_lines(change.after))
      page.add("  ").line("+ " + line, Tone::good);
  }
  page.add("  ").line(checks_text(fix), Tone::faint);
}

}  // namespace

std::string diagnosis_text(const Result& result, const TextStyle& style) {
  if (!result.diagnosis) return "";
  const Diagnosis& diagnosis = *result.diagnosis;
  Page page(style);
  add_suspects(page, diagnosis.suspects);
  add_values(page, diagnosis.values);
  if (diagnosis.fix) add_fix(page, *diagnosis.fix);
  if (diagnosis.why_no_fix) page.add("\n").line(*diagnosis.why_no_fix, Tone::faint);
  return page.text();
}

}  // namespace grader
