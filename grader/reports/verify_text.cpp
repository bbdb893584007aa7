// Text for `verify`.

#include <map>

#include "reports/text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::size_t most_details = 10;
constexpr std::size_t tests_per_band = 60;

void add_check(Page& page, const Check& check) {
  using enum Check::Status;
  static const std::map<Check::Status, std::pair<const char*, Tone>> marks{
      {passed, {"✓", Tone::good}},
      {warning, {"!", Tone::caution}},
      {failed, {"✗", Tone::bad}},
      {skipped, {"-", Tone::faint}}};
  const auto [mark, tone] = marks.at(check.status);
  page.add("  ")
      .add(mark, tone)
      .add(" ")
      .line(check.summary, tone == Tone::faint ? tone : Tone::plain);
  for (std::size_t i = 0; i < std::min(check.details.size(), most_details); ++i) {
    for (const std::string_view line : split_lines(check.details[i].in(page.locale())))
      page.add("      ").line(line);
  }
  if (check.details.size() <= most_details) return;
  page.add("      ").line(tr("and {} more", check.details.size() - most_details), Tone::faint);
}

std::string ruler(std::size_t first, std::size_t end) {
  std::string text;
  for (std::size_t i = first; i < end; i += 10) text += pad(std::to_string(i + 1), 10);
  return std::string(trim_end(text));
}

void add_cell(Page& page, Verdict verdict) {
  if (verdict == Verdict::ac || verdict == Verdict::skipped) {
    page.add(verdict == Verdict::ac ? "." : " ", Tone::faint);
  } else {
    page.add(to_string(verdict).substr(0, 1), Tone::caution);
  }
}

void add_table(Page& page, const Verification& report) {
  std::size_t width = 0;
  for (const SolutionRow& row : report.solutions)
    width = std::max(width, display_width(printable(row.name)) + 1);
  for (std::size_t first = 0; first < report.tests.size(); first += tests_per_band) {
    const std::size_t end = std::min(first + tests_per_band, report.tests.size());
    page.add("\n").line(pad("", width + 17) + ruler(first, end), Tone::faint);
    for (const SolutionRow& row : report.solutions) {
      std::size_t last = std::min(end, row.tests.size());
      while (last > first && row.tests[last - 1].verdict == Verdict::skipped) --last;
      if (first > 0 && last <= first) continue;
      page.add("  " + pad(printable(row.name), width));
      page.add(pad(first == 0 ? to_string(row.verdict) : "", 4),
               row.as_expected ? Tone::good : Tone::bad);
      page.add(fmt::format("{:>9}  ", first == 0 ? to_string(row.time()) : ""));
      for (std::size_t i = first; i < last; ++i) add_cell(page, row.tests[i].verdict);
      page.add("\n");
    }
  }
  page.add("  ").line(tr(". passed · W wrong · T slow · M memory · R crash · O output · J judge "
                         "error · blank: not run"),
                      Tone::faint);
}

}  // namespace

std::string to_text(const Verification& report, TextStyle style) {
  Page page(style);
  page.line(report.problem, Tone::strong);
  for (const Check& check : report.checks) add_check(page, check);
  if (!report.solutions.empty()) {
    add_table(page, report);
  }
  if (!report.solutions.empty() && report.runs_done + report.runs_reused > 0) {
    page.add("  ").line(
        tr("{}, and {} reused", counted(report.runs_done, "new result"), report.runs_reused),
        Tone::faint);
  }
  return page.add("\n").text();
}

std::string to_text(const VerifyView& view, TextStyle style) {
  Page page(style);
  for (const Message& fault : view.unreadable) page.add("✗ ", Tone::bad).line(fault);
  Strings failed;
  for (const Verification& report : view.problems) {
    if (!report.passed()) failed.push_back(report.problem);
  }
  const std::size_t total = view.problems.size() + view.unreadable.size();
  page.add(tr("{} of {} passed", view.problems.size() - failed.size(), total),
           view.passed() ? Tone::good : Tone::bad);
  if (!failed.empty()) page.add(tr("; failed: {}", join(failed, ", ")));
  return page.add("\n").text();
}

}  // namespace grader
