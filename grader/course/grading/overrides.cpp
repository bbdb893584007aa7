#include "course/grading/overrides.hpp"

#include "support/base/names.hpp"
#include "support/sheet/sheet.hpp"

namespace grader {
namespace {

Strings override_headings() {
  return {"student", "problem", "score", "comment", "file", "submitted", "line", "deduction"};
}

/// Without the mark that keeps a spreadsheet from taking it for a formula.
std::string unguarded(const std::string& cell) {
  return cell.size() > 1 && cell[0] == '\'' && contains("=+-@", cell.substr(1, 1)) ? cell.substr(1)
                                                                                   : cell;
}

std::optional<std::size_t> rubric_line_called(const std::string& name,
                                              const Assignment& assignment) {
  for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
    if (folded(assignment.rubric[i].name) == folded(name)) return i;
  }
  return std::nullopt;
}

std::optional<CodeLine> code_line_in(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const std::size_t colon = text.rfind(':');
  const std::string number(colon == std::string::npos ? "" : trim(text.substr(colon + 1)));
  if (colon == 0 || !is_digits(number) || number.size() > 9 || std::stoul(number) == 0)
    throw InputError(tr("'{}' is not a file and a line, such as list.c:12", text));
  return CodeLine{std::string(trim(text.substr(0, colon))), std::stoul(number)};
}

/// `2` and `-2` mean the same.
std::optional<Points> deduction_in(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const std::optional<double> number = parse_decimal(unguarded(text));
  if (number && text[0] != '+' && std::abs(*number) <= most_points)
    return Points::of(std::abs(*number));
  throw InputError(tr("the deduction '{}' is not a number, such as 2.5", text));
}

void check_marker_row(const Override& one, const Assignment& assignment) {
  if (one.code && one.comment.empty() && !one.deduction)
    throw InputError(tr("a row that names a line needs a comment or a deduction"));
  if (one.deduction && !one.rubric)
    throw InputError(tr("a deduction needs a line of the rubric in the column 'problem'"));
  if (!one.rubric) return;
  if (!one.file.empty() || one.submitted)
    throw InputError(
        tr("'file' and 'submitted' are not for the rubric; give them a row of their own"));
  const RubricLine& line = assignment.rubric[*one.rubric];
  if (const auto most = std::max(one.score, one.deduction); most > line.points) {
    throw InputError(tr("{} is more than the {} points of {}", to_string(*most),
                        to_string(line.points), line.name));
  }
}

std::optional<std::size_t> task_called(const std::string& name, const Assignment& assignment) {
  if (name.empty()) return std::nullopt;
  Strings ids;
  for (const Task& task : assignment.tasks) {
    const auto is_alias = [&](const std::string& alias) {
      return alias == name || alias.ends_with(":" + name);
    };
    const Strings& aliases = task.problem.aliases;
    if (folded(task.problem.id) == folded(name) || is_one_of(name, task.names) ||
        std::any_of(aliases.begin(), aliases.end(), is_alias))
      return ids.size();
    ids.push_back(task.problem.id);
  }
  for (const RubricLine& line : assignment.rubric) ids.push_back(line.name);
  throw InputError(tr("'{}' is not in the assignment{}", name, suggestion(name, ids)));
}

void refuse_unknown_headings(const Sheet& sheet) {
  for (const Sheet::Cell& cell : sheet.headings().cells) {
    if (cell.text.empty() || is_one_of(folded(cell.text), override_headings()) ||
        is_one_of(folded(cell.text), {"name", "max"}))
      continue;
    throw sheet.error(sheet.headings(), tr("unknown column '{}'{}", cell.text,
                                           suggestion(cell.text, override_headings())));
  }
}

}  // namespace

std::optional<Points> score_in(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const std::optional<double> number = parse_decimal(text);
  if (number && (text[0] == '+' || text[0] == '-')) {
    throw InputError(
        tr("the score '{}' has a sign, but a score replaces the points and is not added to them; "
           "write the final score",
           text));
  }
  if (number && *number <= most_points) return Points::of(*number);
  throw InputError(tr("the score '{}' is not a number from 0 up, such as 87.5", text));
}

std::string blank_overrides(const std::vector<RubricLine>& rubric,
                            const std::vector<Student>& students) {
  if (rubric.empty())
    return csv_line({"student", "problem", "score", "comment", "file", "submitted"});
  std::string text = csv_line({"student", "name", "problem", "score", "max", "comment", "line",
                               "deduction", "file", "submitted"});
  std::set<std::string> teams;
  for (const Student& student : students) {
    if ((student.answers.empty() && student.unmatched_files.empty()) ||
        (!student.team.empty() && !teams.insert(student.team).second))
      continue;
    const std::string name = student.team.empty() ? student.name : student.person->team;
    for (const RubricLine& line : rubric) {
      text += csv_line({student.id, name == student.id ? "" : name, line.name, "",
                        to_string(line.points), "", "", "", "", ""});
    }
  }
  // Without the mark, Excel reads the file in the machine's own code page.
  return std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; }) ? text : "\ufeff" + text;
}

std::vector<Override> read_overrides(const fs::path& file, const Assignment& assignment) {
  const Sheet sheet(file, assignment.tasks.front().config.encoding, override_headings(),
                    verbatim(join(override_headings(), ", ")));
  refuse_unknown_headings(sheet);
  std::map<std::string, std::optional<std::size_t>> column;
  for (const std::string& heading : override_headings()) column[heading] = sheet.column({heading});
  Strings times;
  for (const Sheet::Row& row : sheet.rows()) times.push_back(row[column["submitted"]]);
  const DateOrder order = date_order_of(times);

  std::vector<Override> overrides;
  for (const Sheet::Row& row : sheet.rows()) {
    try {
      const std::string subject = unguarded(row[column["problem"]]);
      const std::optional<std::size_t> line = rubric_line_called(subject, assignment);
      Override one{.place = fmt::format("{}:{}", file.string(), row.line),
                   .student = unguarded(row[column["student"]]),
                   .task = line ? std::nullopt : task_called(subject, assignment),
                   .score = score_in(row[column["score"]]),
                   .comment = row[column["comment"]],
                   .file = row[column["file"]],
                   .submitted = {},
                   .rubric = line,
                   .code = code_line_in(row[column["line"]]),
                   .deduction = deduction_in(row[column["deduction"]])};
      if (const std::string& time = row[column["submitted"]]; !time.empty())
        one.submitted = parse_moment(time, assignment.zone, order).moment;
      if (one.student.empty()) throw InputError(tr("the row names no student"));
      check_marker_row(one, assignment);
      if (!line || one.score || one.deduction || !one.comment.empty())
        overrides.push_back(std::move(one));
    } catch (const InputError& error) {
      throw sheet.error(row, error.message());
    }
  }
  return overrides;
}

}  // namespace grader
