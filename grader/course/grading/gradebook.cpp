#include "course/grading/gradebook.hpp"

#include "support/base/names.hpp"

namespace grader {
namespace {

/// Without what Canvas or Blackboard adds: ` (3141)`, or ` [Total Pts: 100 Score] |2718`. Empty if
/// it has neither.
std::string title_in(const std::string& heading) {
  const std::size_t bar = heading.rfind('|');
  if (bar != std::string::npos && !heading.ends_with('|'))
    return std::string(trim(heading.substr(0, std::min(bar, heading.rfind('[')))));
  const std::size_t open = heading.rfind(" (");
  const bool numbered = open != std::string::npos && heading.ends_with(')') &&
                        is_digits(heading.substr(open + 2, heading.size() - open - 3));
  return numbered ? heading.substr(0, open) : "";
}

/// Canvas puts the maxima, and how grades are posted, in rows that have no id.
bool is_canvas_note(const Sheet::Row& row, const StudentColumns& columns) {
  const auto has_id = [&](const StudentColumn& one) {
    return one.kind() && !row[one.position].empty();
  };
  return folded(row[0]) == "pointspossible" ||
         (has_use(columns, ColumnUse::canvas) && std::ranges::none_of(columns, has_id));
}

bool has_grades(const Sheet& sheet, std::size_t column) {
  const StudentColumns columns = student_columns(sheet);
  return std::ranges::any_of(sheet.rows(), [&](const Sheet::Row& row) {
    return !is_canvas_note(row, columns) &&
           !is_one_of(folded(row[column]), {"", "na", "needsgrading", "inprogress"});
  });
}

bool has_digit(const std::string& text) {
  return std::ranges::any_of(text, is_digit);
}

/// Each place where the sheet states the column's maximum.
std::vector<std::pair<const Sheet::Row*, std::string>> stated_maxima(const Sheet& sheet,
                                                                     std::size_t column) {
  const std::string& heading = sheet.headings()[column];
  if (const std::size_t open = heading.rfind('[');
      open != std::string::npos && contains(heading, "|")) {
    const std::string inside = heading.substr(open, heading.rfind(']') - open);
    const std::size_t first = inside.find_first_of("0123456789");
    if (first == std::string::npos) return {};
    return {
        {&sheet.headings(), inside.substr(first, inside.find_last_of("0123456789") + 1 - first)}};
  }
  const StudentColumns columns = student_columns(sheet);
  std::optional<std::size_t> own =
      sheet.column({"maximumgrade", "pointsavailable", "최고성적", "최대성적", "만점",
                    "bestwertung", "calificaciónmáxima", "scale", "skala", "척도"});
  // In any language, Moodle has it right after the grade. A time there has a colon.
  if (!own && has_use(columns, ColumnUse::participant) && !sheet.rows().empty()) {
    const std::string& next = sheet.rows().front()[column + 1];
    if (has_digit(next) && !contains(next, ":")) own = column + 1;
  }
  std::vector<std::pair<const Sheet::Row*, std::string>> stated;
  for (const Sheet::Row& row : sheet.rows()) {
    if (own && !row[own].empty()) stated.emplace_back(&row, row[own]);
    if (own || !is_canvas_note(row, columns) || row[column].empty()) continue;
    if (!row[0].empty() || has_digit(row[column])) stated.emplace_back(&row, row[column]);
  }
  return stated;
}

/// Empty if none is stated, or it is 0.
std::optional<Points> maximum_of(const Sheet& sheet, std::size_t column) {
  std::optional<Points> maximum;
  for (const auto& [row, text] : stated_maxima(sheet, column)) {
    const std::optional<double> number = parse_grouped(text);
    if (!number || *number < 0 || *number > most_points) {
      throw sheet.error(*row, tr("the column's maximum '{}' cannot be read; write it as a plain "
                                 "number, such as 1000 or 12.5",
                                 text));
    }
    if (*number == 0) continue;
    if (maximum && maximum != Points::of(*number)) {
      throw sheet.error(*row,
                        tr("the maximum is {} here, and {} above", text, to_string(*maximum)));
    }
    maximum = Points::of(*number);
  }
  return maximum;
}

}  // namespace

GradeColumns grade_columns(const Sheet& sheet, const std::string& named,
                           const Assignment& assignment) {
  const Sheet::Row& headings = sheet.headings();
  const auto columns_where = [&](const auto& fits) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < headings.cells.size(); ++i) {
      if (!headings[i].empty() && fits(headings[i])) found.push_back(i);
    }
    return found;
  };
  const auto titled = [&](const Strings& titles) {
    return columns_where([&](const std::string& heading) {
      return is_one_of(folded(heading), titles) ||
             (!title_in(heading).empty() && is_one_of(folded(title_in(heading)), titles));
    });
  };
  // Elsewhere, the number in `Midterm (30)` is likely to be its points.
  const bool is_canvas = has_use(student_columns(sheet), ColumnUse::canvas);
  const auto assignments = columns_where([&](const std::string& heading) {
    return !title_in(heading).empty() && (is_canvas || contains(heading, "|")) &&
           !is_one_of(folded(title_in(heading)), {"total", "weightedtotal", "합계"});
  });
  std::vector<std::size_t> found =
      columns_where([&](const std::string& heading) { return heading == composed(named); });
  if (found.empty() && !named.empty()) found = titled({folded(named)});
  if (named.empty()) {
    const Problem& first = assignment.tasks.front().problem;
    found = titled({folded(assignment.title.en), folded(assignment.title.ko),
                    assignment.tasks.size() == 1 ? folded(first.id) : folded(assignment.title.en)});
    if (found.empty() && assignments.size() == 1 && has_grades(sheet, assignments.front())) {
      return {std::nullopt, assignments,
              tr("its only column for grades is not named '{}', and has grades already",
                 assignment.title)};
    }
    if (found.empty()) found = assignments;
    if (found.empty())
      found = titled({"grade", "score", "points", "pointsawarded", "mark", "성적", "점수",
                      "bewertung", "calificación"});
  }
  if (found.size() == 1) return {found.front(), found};
  if (found.empty()) found = assignments;
  if (found.empty()) found = columns_where([](const std::string& /*heading*/) { return true; });
  return {std::nullopt, found, tr("cannot tell which column is for the grades")};
}

Gradebook::Gradebook(Sheet sheet, std::size_t column)
    : sheet_(std::move(sheet)), column_(column), maximum_(maximum_of(sheet_, column)) {}

std::optional<Points> Gradebook::value_for(std::size_t row, Points total,
                                           const Assignment& assignment) const {
  if (is_one_of(folded(sheet_.rows()[row][column_]), {"ex", "excused", "exempt", "na"}))
    return std::nullopt;
  const Points own = assignment.points();
  if (!maximum_ || maximum_ == own || assignment.states_points) return total;
  return total.share(maximum_->hundredths, own.hundredths);
}

std::optional<Message> Gradebook::note_on(const Assignment& assignment) const {
  if (!maximum_ || maximum_ == assignment.points()) return std::nullopt;
  return tr("The gradebook's column is out of {} and the assignment out of {}. ",
            to_string(*maximum_), to_string(assignment.points())) +
         (assignment.states_points ? tr("The scores are not scaled.")
                                   : tr("Its scores are scaled to fit."));
}

std::string Gradebook::filled(ClassReport& report) const {
  report.gradebook_column = sheet_.headings()[column_];
  if (const auto note = note_on(report.assignment)) report.notes.push_back(*note);
  const std::string mark(1, sheet_.decimal_mark());
  std::map<std::size_t, std::string> values;
  Strings unlisted;
  Strings excused;
  for (const Grade& grade : report.grades) {
    if (!grade.gradebook_row && grade.standing != Standing::missing) unlisted.push_back(grade.id);
    if (!grade.gradebook_row || !grade.total) continue;
    if (const auto points = value_for(*grade.gradebook_row, *grade.total, report.assignment)) {
      values[*grade.gradebook_row] = replace_all(to_string(*points), ".", mark);
    } else if (grade.standing != Standing::missing) {
      excused.push_back(grade.id);
    }
  }
  if (!excused.empty()) {
    report.notes.push_back(
        tr("The gradebook's cell says EX or N/A, and stays so, for: {}", join(excused, ", ")));
  }
  if (!unlisted.empty()) {
    report.notes.push_back(tr("The gradebook has no row for: {}", join(unlisted, ", ")));
  }
  return sheet_.filled(column_, values);
}

}  // namespace grader
