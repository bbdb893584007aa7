// Text for `list` and `show`.

#include <algorithm>

#include "reports/text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

Message time_text(const ProblemView& view) {
  return view.problem.awaits_time_limit() ? tr("derived") : verbatim(to_string(view.limits.time));
}

/// Only a run can count unit tests.
std::string tests_text(const ProblemView& view) {
  const FrameworkSettings* settings = view.problem.framework();
  return settings != nullptr ? to_string(settings->framework) : std::to_string(view.tests);
}

void add_files(Page& page, const Problem& problem) {
  Strings provided;
  for (const auto& [name, file] : problem.provided) provided.push_back(name);
  if (!problem.submit.empty()) page.line(tr("Hand in: {}", join(problem.submit, ", ")));
  if (!provided.empty()) page.line(tr("Provided: {}", join(provided, ", ")));
  if (!problem.libraries.empty()) page.line(tr("Libraries: {}", join(problem.libraries, ", ")));
  if (problem.checks_leaks) page.line(tr("A C or C++ program must not leak memory."));
  if (!provided.empty() || (!problem.submit.empty() && !problem.starters.empty()))
    page.line(tr("Get the files with: grader show {} --files DIR", problem.id), Tone::faint);
}

}  // namespace

std::string to_text(const ProblemView& view, TextStyle style) {
  const Problem& problem = view.problem;
  Page page(style);
  page.add(problem.title, Tone::strong).line(" (" + problem.id + ")");
  page.line(tr("Time limit {} · memory limit {} · tests {}", time_text(view),
               to_string(view.limits.memory), tests_text(view)));
  add_files(page, problem);
  if (!problem.source.empty()) page.line(tr("After {}", problem.source), Tone::faint);
  if (!view.statement.empty()) page.add("\n");
  for (const std::string_view line : split_lines(view.statement)) {
    page.line(line, line.starts_with('#') ? Tone::strong : Tone::plain);
  }
  if (problem.is_function()) {
    std::string lines;
    for (const auto& [language, declaration] : view.declarations)
      lines += pad(language, 12) + declaration + "\n";
    page.block(tr("Function (starter code: grader show {} --starter LANGUAGE)", problem.id), lines);
  }
  for (int number = 1; const SampleView& sample : view.samples) {
    // Not indented, so that they can be copied as they are.
    if (!sample.arguments.empty())
      page.add("\n")
          .line(tr("Sample arguments {}", number), Tone::strong)
          .line(shell_words(sample.arguments));
    for (const auto& [name, text] : sample.files)
      page.add("\n")
          .line(tr("Sample file {}: {}", number, name), Tone::strong)
          .line(trim_end(text));
    if (!sample.input.empty() || (sample.arguments.empty() && sample.files.empty()))
      page.add("\n").line(tr("Sample input {}", number), Tone::strong).line(trim_end(sample.input));
    page.add("\n").line(tr("Sample answer {}", number), Tone::strong).line(trim_end(sample.answer));
    ++number;
  }
  return page.text();
}

std::string to_text(const std::vector<ProblemView>& problems, TextStyle style) {
  std::vector<Strings> rows{split_words(tr("ID Alias Title Time Memory Tests").in(style.locale))};
  for (const ProblemView& view : problems) {
    const Problem& problem = view.problem;
    rows.push_back({printable(problem.id), printable(join(problem.aliases, " ")),
                    printable(problem.title.in(style.locale)), time_text(view).in(style.locale),
                    to_string(view.limits.memory), tests_text(view)});
  }
  constexpr std::size_t widest = 42;  // one long title must not push every row aside
  std::vector<std::size_t> widths(rows.front().size());
  for (const Strings& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], std::min(display_width(row[i]) + 2, widest));
  }
  Page page(style);
  for (const Strings& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += pad(row[i] + "  ", widths[i]);
    page.line(trim_end(line), &row == &rows.front() ? Tone::strong : Tone::plain);
  }
  return page.text();
}

}  // namespace grader
