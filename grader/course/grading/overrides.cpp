#include "course/grading/overrides.hpp"

#include "support/base/names.hpp"
#include "support/sheet/sheet.hpp"

namespace grader {
namespace {

Strings override_headings() {
  return {"student", "problem", "score", "comment", "file", "submitted"};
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
  throw InputError(tr("'{}' is not in the assignment{}", name, suggestion(name, ids)));
}

void refuse_unknown_headings(const Sheet& sheet) {
  for (const Sheet::Cell& cell : sheet.headings().cells) {
    if (cell.text.empty() || is_one_of(folded(cell.text), override_headings()) ||
        folded(cell.text) == "name")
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

std::string blank_overrides() {
  return csv_line(override_headings());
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
      Override one{fmt::format("{}:{}", file.string(), row.line),
                   row[column["student"]],
                   task_called(row[column["problem"]], assignment),
                   score_in(row[column["score"]]),
                   row[column["comment"]],
                   row[column["file"]],
                   {}};
      if (const std::string& time = row[column["submitted"]]; !time.empty())
        one.submitted = parse_moment(time, assignment.zone, order).moment;
      if (one.student.empty()) throw InputError(tr("the row names no student"));
      overrides.push_back(std::move(one));
    } catch (const InputError& error) {
      throw sheet.error(row, error.message());
    }
  }
  return overrides;
}

}  // namespace grader
