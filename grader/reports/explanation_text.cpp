// What follows the verdict of `judge` and `stress`.

#include "reports/drawing.hpp"
#include "reports/text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::size_t lines_of_data = 12;
constexpr std::size_t lines_of_diagnostics = 40;

/// The first lines and the last, where runtimes name the exception.
std::string both_ends(const std::string& text) {
  const auto lines = split_lines(text);
  if (lines.size() <= 2 * lines_of_data) return text;
  Strings kept(lines.begin(), lines.begin() + lines_of_data);
  kept.emplace_back("…");
  kept.insert(kept.end(), lines.end() - lines_of_data / 2, lines.end());
  return join(kept, "\n");
}

void add_outputs(Page& page, const Excerpt& expected, const Excerpt& actual, bool checked = false) {
  page.block(checked ? tr("One right answer") : tr("Expected"), expected.text, lines_of_data);
  page.block(tr("Your answer"), actual.text, lines_of_data);
}

/// The input, with its picture beside it if both fit.
void add_input(Page& page, const Counterexample& found) {
  constexpr std::size_t most_lines = 26;
  constexpr std::size_t columns = 80;
  const Strings picture = to_lines(found.pictures, page.locale());
  Strings lines;
  const auto all = split_lines(found.input);
  const std::size_t shown = all.size() <= most_lines ? all.size() : lines_of_data;
  for (std::size_t i = 0; i < shown; ++i) lines.push_back(printable(shorten(all[i], 2 * columns)));
  if (shown < all.size()) {
    lines.push_back(tr("… {} lines in all", all.size()).in(page.locale()));
  }
  if (lines.empty()) lines.push_back(tr("(nothing)").in(page.locale()));
  const auto width_of = [](const Strings& block) {
    std::size_t width = 0;
    for (const std::string& line : block) width = std::max(width, display_width(line));
    return width;
  };
  const std::size_t width = width_of(lines) + 6;
  const bool beside = 2 + width + width_of(picture) <= columns;
  const std::size_t top = beside ? 0 : lines.size() + 1;
  lines.resize(std::max(lines.size(), picture.empty() ? 0 : top + picture.size()));
  for (std::size_t i = 0; i < picture.size(); ++i) {
    lines[top + i] = pad(lines[top + i], beside ? width : 0) + picture[i];
  }
  for (const std::string& line : lines) page.line(trim_end("  " + line));
}

bool is_brief(const Excerpt& output) {
  const std::string_view text = trim_end(output.text);
  return !text.empty() && text.size() <= 24 && !contains(text, "\n");
}

void add_counterexample(Page& page, const Counterexample& found, const Result& result) {
  const bool has_outputs = found.verdict == Verdict::wa && !found.interactive;
  const bool brief = has_outputs && !found.checked && is_brief(found.expected) &&
                     is_brief(found.actual) && trim(found.expected.text) != trim(found.actual.text);
  if (result.verdict == Verdict::ac && !result.tests.empty()) {
    page.add("\n").add(found.inferred
                           ? tr("It passes the tests, but not every input that seems valid.")
                           : tr("It passes the tests, but not every valid input."),
                       Tone::bad);
  }
  page.add("\n").add(tr("Smallest failing input found"), Tone::strong).add("    ");
  if (brief) {
    page.line(tr("expected {}, your answer is {}", trim_end(found.expected.text),
                 trim_end(found.actual.text)));
  } else {
    page.add(to_string(found.verdict), Tone::bad).line(verbatim(": ") + found.message);
  }
  add_input(page, found);
  if (has_outputs && !brief) add_outputs(page, found.expected, found.actual, found.checked);
}

void add_crash(Page& page, const Crash& crash, bool ran_on) {
  page.add("\n").line(
      ran_on ? tr("Undefined behaviour on this input, which may be the cause") : tr("The crash"),
      Tone::strong);
  page.add("  ").line(tr("{0}, {1}:{2}", crash.message, crash.file, crash.line), Tone::bad);
  page.add(fmt::format("  {:>4} │ ", crash.line), Tone::faint).line(crash.source);
}

void add_rerun(Page& page, const Counterexample& found) {
  if (found.rerun.empty()) return;
  page.add("\n").add(tr("Run it again:  "), Tone::strong).line(found.rerun);
}

void add_warning(Page& page, const Warning& warning) {
  page.add("\n").add(tr("Warning: "), Tone::caution).line(warning.text());
  if (!warning.example) return;
  const Counterexample& found = *warning.example;
  page.add("\n").line(tr("Input"), Tone::strong);
  add_input(page, found);
  if (found.verdict == Verdict::wa) add_outputs(page, found.expected, found.actual, found.checked);
  add_rerun(page, found);
}

void add_budget(Page& page, const Explanation& explanation) {
  if (explanation.complete || (!explanation.counterexample && !explanation.notes.empty())) return;
  page.line(tr("The explanation stopped at its budget of {}, with the best found so far.",
               to_string(explanation.budget)),
            Tone::faint);
}

}  // namespace

std::string details_text(const Result& result, TextStyle style, bool data) {
  Page page(style);
  const Explanation explanation = result.explanation.value_or(Explanation{});
  const auto& found = explanation.counterexample;
  const auto& failure = result.failure;
  if (found) {
    add_counterexample(page, *found, result);
  } else if (failure && data && !explanation.growth) {
    page.block(tr("Input"), failure->input.text, lines_of_data);
    if ((result.verdict == Verdict::wa || result.verdict == Verdict::je) && !failure->interactive) {
      add_outputs(page, failure->expected, failure->actual);
    }
  }
  const std::string errors = found ? found->errors : (failure ? failure->errors : "");
  if (!trim(errors).empty()) {
    page.block(tr("Standard error"), both_ends(errors), lines_of_diagnostics);
  }
  if (result.verdict != Verdict::ac && !result.compile_output.empty()) {
    page.block(tr("Compiler"), result.compile_output, lines_of_diagnostics);
  }
  if (explanation.crash) {
    const bool crashed = (found ? found->verdict : result.verdict) == Verdict::rte;
    add_crash(page, *explanation.crash, !crashed && !explanation.crash->is_exception);
  }
  if (explanation.growth) page.add("\n").line(explanation.growth->message);
  const std::vector<Message> notes = result.all_notes();
  if (!notes.empty()) add_notes(page.add("\n"), notes);
  if (found) add_rerun(page, *found);
  add_budget(page, explanation);
  for (const Warning& warning : result.warnings) add_warning(page, warning);
  return page.text();
}

}  // namespace grader
