// Text for `judge` and `run`.

#include <algorithm>
#include <cmath>
#include <span>

#include "reports/text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::size_t marks_per_line = 60;

Tone tone_of(Verdict verdict) {
  if (verdict == Verdict::ac) return Tone::good;
  if (verdict == Verdict::skipped) return Tone::faint;
  return verdict == Verdict::je ? Tone::caution : Tone::bad;
}

bool has_run(const TestResult& test) {
  return test.verdict != Verdict::skipped;
}
bool has_failed(const TestResult& test) {
  return has_run(test) && test.verdict != Verdict::ac;
}

std::string memory_text(Bytes memory, bool approximate) {
  return (approximate ? "≈" : "") + to_string(memory);
}

void add_mark(Page& page, const TestResult& test) {
  page.add(has_failed(test) ? "✗" : (has_run(test) ? "✓" : "·"), tone_of(test.verdict));
}

void add_verdict(Page& page, const Result& result, AfterTests after) {
  const auto& tests = result.tests;
  if (tests.empty() && result.verdict == Verdict::ac) {
    page.add("  ").line(tr("It compiles. There are no tests to run."), Tone::faint);
    return;
  }
  const auto shown = tests.rend() - std::find_if(tests.rbegin(), tests.rend(), has_run);
  for (std::size_t i = 0; i < static_cast<std::size_t>(shown); ++i) {
    if (i % marks_per_line == 0) page.add(i == 0 ? "  " : "\n  ");
    add_mark(page, tests[i]);
  }
  if (after == AfterTests::search && result.verdict == Verdict::ac) {
    page.add("  ").add(tr("Passes the tests; now searching for an input that fails"));
  } else {
    page.add("  ").add(name_of(result.verdict), tone_of(result.verdict));
  }
  const auto failed = std::find_if(tests.begin(), tests.end(), has_failed);
  if (failed != tests.end()) {
    page.add(tr(" on test {0} of {1}", failed - tests.begin() + 1, tests.size()));
  }
  page.add("\n");
  if (result.verdict != Verdict::ac) return;
  page.add("  ").line(
      tr("{} of {} tests · {} of {} · {} of {}", tests.size(), tests.size(),
         to_string(result.time()), to_string(result.time_limit),
         memory_text(result.memory(), result.memory_approximate()), to_string(result.memory_limit)),
      Tone::faint);
}

void add_subtasks(Page& page, const Result& result) {
  if (result.subtasks.empty() || !result.score() || result.verdict == Verdict::ce) return;
  std::size_t width = 0;
  for (const SubtaskResult& subtask : result.subtasks)
    width = std::max(width, display_width(subtask.name));
  page.add("  ").line(std::isfinite(result.max_score())
                          ? tr("Score {} of {}", *result.score(), result.max_score())
                          : tr("Score {}", *result.score()),
                      Tone::strong);
  for (const SubtaskResult& subtask : result.subtasks) {
    const std::string most =
        std::isfinite(subtask.points) ? fmt::format("/{}", subtask.points) : "";
    page.add("    " + pad(subtask.name, width) + fmt::format("  {:>3}{:<4}  ", subtask.score, most))
        .line(name_of(subtask.verdict), tone_of(subtask.verdict));
  }
}

/// A row for each, with the framework's message beneath it.
void add_unit_tests(Page& page, const Result& result) {
  constexpr std::size_t most_lines = 12;
  constexpr std::size_t widest = 60;
  if (!result.score() || result.verdict == Verdict::ce) return;
  page.add("  ").line(tr("Score {} of {}", to_string(Points::of(*result.score())),
                         to_string(Points::of(result.max_score()))),
                      Tone::strong);
  std::size_t width = 0;
  for (const TestResult& test : result.tests)
    width = std::max(width, std::min(widest, display_width(test.name)));
  std::string last_message;
  for (const TestResult& test : result.tests) {
    page.add("  ")
        .add(pad(to_string(test.verdict), 3), tone_of(test.verdict))
        .add(" " + pad(test.name, width));
    page.add("  " + points_text(test), Tone::faint);
    if (test.is_hidden) page.add("  ").add(tr("hidden"), Tone::faint);
    page.line(test.line > 0 ? fmt::format("  {}:{}", test.file, test.line) : "");
    const std::string& message = test.message.in(page.locale());
    if (std::exchange(last_message, message) == message) continue;
    std::vector<std::string_view> lines = split_lines(message);
    if (lines.size() > most_lines) lines[most_lines] = "…";
    lines.resize(std::min(lines.size(), most_lines + 1));
    for (const std::string_view line : lines) page.add("        ").line(line);
  }
}

void add_failed_tests(Page& page, const std::vector<TestResult>& tests, bool judge_error) {
  for (const TestResult& test : tests) {
    if (!has_failed(test)) continue;
    page.add("  ").add(to_string(test.verdict), tone_of(test.verdict)).add(" " + test.name);
    // A judge error's message is among the notes.
    page.line((judge_error && test.verdict == Verdict::je) || test.message.empty()
                  ? Message{}
                  : verbatim(": ") + test.message);
  }
}

}  // namespace

std::string points_text(const TestResult& test) {
  return to_string(Points::of(test.points.value_or(0))) + "/" +
         to_string(Points::of(test.worth.value_or(0)));
}

void add_notes(Page& page, const std::vector<Message>& notes) {
  for (const Message& note : notes) page.add(tr("Note: "), Tone::caution).line(note);
}

std::string verdict_text(const Result& result, TextStyle style, AfterTests after) {
  Page page(style);
  page.line(fmt::format("{} · {} · {}", result.problem, result.file, result.language_name),
            Tone::strong);
  add_verdict(page, result, after);
  add_subtasks(page, result);
  result.has_unit_tests() ? add_unit_tests(page, result)
                          : add_failed_tests(page, result.tests, result.verdict == Verdict::je);
  return page.text();
}

std::string progress_text(const std::vector<TestResult>& tests, TextStyle style,
                          std::size_t columns) {
  const auto done = static_cast<std::size_t>(std::count_if(tests.begin(), tests.end(), has_run));
  const std::string count = fmt::format("  {}/{}", done, tests.size());
  const std::size_t room = std::min(tests.size(), columns - std::min(columns, count.size() + 3));
  const std::size_t first = std::min(done - std::min(done, room / 2), tests.size() - room);
  Page page(style);
  page.add("  ");
  for (const TestResult& test : std::span(tests).subspan(first, room)) add_mark(page, test);
  return page.add(count, Tone::faint).text();
}

std::string interruption_text(const std::vector<TestResult>& tests, TextStyle style) {
  Page page(style);
  page.line(tr("Interrupted after {0} of {1} tests, of which {2} failed.",
               std::count_if(tests.begin(), tests.end(), has_run), tests.size(),
               std::count_if(tests.begin(), tests.end(), has_failed)));
  add_failed_tests(page, tests, false);
  return page.text();
}

std::string to_text(const RunView& run, TextStyle style) {
  Page page(style);
  for (const std::string* text : {&run.compile_output, &run.printed, &run.errors}) {
    if (!text->empty()) page.add(*text).add(text->ends_with('\n') ? "" : "\n");
  }
  add_notes(page, run.notes);
  page.add(run.verdict == Verdict::ac ? tr("Finished") : name_of(run.verdict),
           tone_of(run.verdict));
  if (!run.message.empty()) page.add(": ").add(run.message);
  if (run.verdict != Verdict::ce && run.verdict != Verdict::je) {
    page.add(fmt::format(" · {} · {}", to_string(run.usage.cpu),
                         memory_text(run.usage.peak, run.usage.approximate)),
             Tone::faint);
  }
  return page.add("\n").text();
}

}  // namespace grader
