// A class's grades for a terminal and for a spreadsheet.

#include "reports/class_reports.hpp"
#include "reports/text.hpp"
#include "support/base/display.hpp"
#include "support/sheet/sheet.hpp"

namespace grader {
namespace {

constexpr std::size_t most_rows = 60;
constexpr std::size_t most_listed = 20;

bool awaits_marker(const RubricMark& mark, const Grade& grade) {
  return !mark.earned && !grade.overridden && grade.standing != Standing::missing;
}

std::string cell_of(const Mark& mark, Locale locale) {
  const std::string verdict = mark.summary ? to_string(mark.summary->verdict) : "-";
  if (!mark.points && mark.standing == Standing::held) return "?";
  return fmt::format("{:<3} {}{}{}", verdict, points_text(mark.points), mark.overridden ? "*" : "",
                     mark.lateness ? tr(" late").in(locale) : "");
}

void add_table(Page& page, const ClassReport& report) {
  std::vector<Strings> rows{{"ID", tr("Name").in(page.locale())}};
  for (const Task& task : report.assignment.tasks) rows[0].push_back(task.problem.id);
  for (const RubricLine& line : report.assignment.rubric) rows[0].push_back(line.name);
  rows[0].push_back(tr("Total").in(page.locale()));
  for (const Grade& grade : report.grades) {
    Strings& row = rows.emplace_back(Strings{grade.id, grade.name == grade.id ? "" : grade.name});
    for (const Mark& mark : grade.marks) row.push_back(cell_of(mark, page.locale()));
    for (const RubricMark& mark : grade.rubric) row.push_back(rubric_cell(mark, grade));
    row.push_back(grade.total ? to_string(*grade.total) + (grade.overridden ? "*" : "")
                              : standing_text(grade.standing).in(page.locale()));
  }
  std::vector<std::size_t> widths(rows[0].size());
  for (Strings& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = shorten(printable_line(row[i]), 48);
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  for (const Strings& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += "  " + pad(row[i], widths[i]);
    page.line(trim_end(line), &row == rows.data() ? Tone::faint : Tone::plain);
  }
}

void add_list(Page& page, const Message& heading, const std::vector<Message>& lines) {
  if (lines.empty()) return;
  page.add("\n").line(tr("{} ({})", heading, lines.size()), Tone::caution);
  for (std::size_t i = 0; i < std::min(lines.size(), most_listed); ++i)
    page.line("  " + shorten(printable_line(lines[i].in(page.locale())), 600));
  if (lines.size() > most_listed) page.line(tr("  … index.html has them all"), Tone::faint);
}

void add_rubric_comments(Strings& parts, const Grade& grade, const Assignment& assignment) {
  for (std::size_t i = 0; i < grade.rubric.size(); ++i) {
    if (!grade.rubric[i].comment.empty())
      parts.push_back(assignment.rubric[i].name + ": " + grade.rubric[i].comment);
  }
  for (const MarkerRemark& remark : grade.remarks) {
    Strings lead{remark.rubric_line, remark.code ? to_string(*remark.code) : "",
                 remark.deduction ? "(-" + to_string(*remark.deduction) + ")" : ""};
    std::erase(lead, "");
    parts.push_back(join(lead, " ") + (remark.comment.empty() ? "" : ": " + remark.comment));
  }
}

void add_rubric_notes(Strings& parts, const Grade& grade, const Assignment& assignment,
                      Locale locale) {
  if (const Strings left = left_to_mark(grade, assignment); !left.empty())
    parts.push_back(tr("Not marked yet: {}.", join(left, ", ")).in(locale));
  if (const Message note = rubric_penalty_text(grade); !note.empty())
    parts.push_back(note.in(locale));
  for (const Message& note : grade.notes) parts.push_back(note.in(locale));
}

std::string notes_of(const Grade& grade, const ClassReport& report, Locale locale, bool comments) {
  Strings parts;
  if (comments && !grade.comment.empty()) parts.push_back(grade.comment);
  for (std::size_t i = 0; i < grade.marks.size(); ++i) {
    const Mark& mark = grade.marks[i];
    const std::string lead = report.assignment.tasks[i].problem.id + ": ";
    if (comments && !mark.comment.empty()) parts.push_back(lead + mark.comment);
    for (const Message& note : comments ? std::vector<Message>{} : mark.notes)
      parts.push_back(lead + note.in(locale));
    if (!comments && mark.overridden) parts.push_back(lead + tr("Set by hand.").in(locale));
  }
  comments ? add_rubric_comments(parts, grade, report.assignment)
           : add_rubric_notes(parts, grade, report.assignment, locale);
  if (!comments && grade.overridden) parts.push_back(tr("The total is set by hand.").in(locale));
  return join(parts, " ");
}

}  // namespace

std::string points_text(const std::optional<Points>& points) {
  return points ? to_string(*points) : "";
}

Message standing_text(Standing standing) {
  if (standing == Standing::missing) return tr("missing");
  if (standing == Standing::held) return tr("held");
  return standing == Standing::judge_error ? tr("judge error") : Message{};
}

std::vector<Message> concerns_of(const Grade& grade, const Assignment& assignment) {
  std::vector<Message> concerns;
  for (std::size_t i = 0; i < grade.marks.size() && !grade.overridden; ++i) {
    const Mark& mark = grade.marks[i];
    if (mark.standing == Standing::missing || mark.overridden ||
        (mark.points && !mark.needs_attention))
      continue;
    Message text = verbatim(assignment.tasks[i].problem.id + ":");
    if (mark.standing == Standing::judge_error)
      text = text + tr(" Judge error: {}", mark.summary->cause);
    for (const Message& note : mark.notes) text = text + verbatim(" ") + note;
    concerns.push_back(text);
  }
  if (!grade.overridden) concerns.insert(concerns.end(), grade.notes.begin(), grade.notes.end());
  return concerns;
}

Strings left_to_mark(const Grade& grade, const Assignment& assignment) {
  Strings names;
  for (std::size_t i = 0; i < grade.rubric.size(); ++i) {
    if (awaits_marker(grade.rubric[i], grade)) names.push_back(assignment.rubric[i].name);
  }
  return names;
}

std::string rubric_cell(const RubricMark& mark, const Grade& grade) {
  return awaits_marker(mark, grade) ? "?" : points_text(mark.points);
}

Message rubric_penalty_text(const Grade& grade) {
  if (grade.rubric_share_lost == 0) return {};
  return tr("The work is late, so {}% is taken off the rubric too.",
            to_string(Points{grade.rubric_share_lost}));
}

std::string to_text(const ClassReport& report, TextStyle style) {
  Page page(style);
  page.line(tr("{0} · {1} · {2} points", report.assignment.title,
               counted(report.grades.size(), "student"), to_string(report.assignment.points())),
            Tone::strong);
  if (!report.grades.empty() && report.grades.size() <= most_rows) add_table(page, report);
  std::vector<Message> missing;
  std::vector<Message> concerns;
  std::vector<Message> unmatched;
  std::vector<Message> unmarked;
  bool needs_decision = false;
  for (const Grade& grade : report.grades) {
    const Message who = verbatim(grade.name == grade.id ? grade.id : grade.id + " " + grade.name);
    if (grade.standing == Standing::missing) missing.push_back(who);
    for (const Message& concern : concerns_of(grade, report.assignment))
      concerns.push_back(who + verbatim(", ") + concern);
    const Strings left = left_to_mark(grade, report.assignment);
    if (!left.empty()) unmarked.push_back(who + verbatim(": " + join(left, ", ")));
    needs_decision |=
        grade.standing == Standing::held &&
        std::ranges::any_of(grade.marks, [](const Mark& mark) { return !mark.points; });
  }
  for (const SetAside& one : report.unmatched)
    unmatched.push_back(verbatim(one.file + ": ") + one.reason);
  // Each member of a team has the team's files.
  unmatched.erase(std::unique(unmatched.begin(), unmatched.end()), unmatched.end());
  add_list(page, tr("Missing"), missing);
  add_list(page, tr("To look at"), concerns);
  add_list(page, tr("Left to mark"), unmarked);
  add_list(page, tr("Files not matched"), unmatched);
  if (!report.notes.empty()) add_notes(page.add("\n"), report.notes);
  page.add("\n").line(
      tr("{} graded, {} missing, {} held, {} with a judge error. {} judged, and {} reused.",
         report.count(Standing::graded), report.count(Standing::missing),
         report.count(Standing::held), report.count(Standing::judge_error),
         counted(report.judged, "program"), counted(report.reused, "result")));
  page.line(tr("Wrote {0} and feedback/ in {1}", join(report.files, ", "), report.folder.string()));
  for (const Message& columns : report.columns) page.line(tr("Read {}.", columns));
  if (!report.gradebook_column.empty()) {
    page.line(tr("The grades are in the gradebook's column '{}'.", report.gradebook_column));
  }
  if (!unmarked.empty()) {
    page.line(
        tr("A total is held until its rubric is marked. Fill in the scores in overrides.csv, and "
           "grade again."));
  }
  if (needs_decision) {
    page.line(
        tr("To settle a held grade, name the file or give a score in overrides.csv, and run this "
           "again."));
  }
  return page.text();
}

std::string grades_csv(const ClassReport& report, Locale locale) {
  Strings headings{"id", "name", "total"};
  for (const Task& task : report.assignment.tasks) headings.push_back(task.problem.id);
  const Strings closing{"status", "late", "comment", "notes"};
  for (const RubricLine& line : report.assignment.rubric) {
    const std::string key = lower_case(line.name);
    const bool is_taken = is_one_of(key, headings) || is_one_of(key, closing);
    headings.push_back(printable(is_taken ? "rubric: " + line.name : line.name));
  }
  headings.insert(headings.end(), closing.begin(), closing.end());
  std::string text = csv_line(headings);
  for (const Grade& grade : report.grades) {
    Strings cells{grade.id, grade.name, points_text(grade.total)};
    bool late = false;
    for (const Mark& mark : grade.marks) {
      cells.push_back(points_text(mark.points));
      late |= mark.lateness.has_value();
    }
    for (const RubricMark& mark : grade.rubric) cells.push_back(points_text(mark.points));
    cells.resize(headings.size() - closing.size());
    cells.insert(cells.end(),
                 {to_string(grade.standing), late ? "yes" : "",
                  notes_of(grade, report, locale, true), notes_of(grade, report, locale, false)});
    for (std::string& cell : cells) cell = printable(cell);
    text += csv_line(cells);
  }
  // Without the mark, Excel reads the file in the machine's own code page.
  const bool is_ascii =
      std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
  return is_ascii ? text : "\ufeff" + text;
}

}  // namespace grader
