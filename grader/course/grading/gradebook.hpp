#pragma once

#include "course/grading/class_report.hpp"
#include "course/handin/student_sheet.hpp"

namespace grader {

/// The columns that could take an assignment's totals, and the one that does if that can be told.
struct GradeColumns {
  std::optional<std::size_t> chosen;
  std::vector<std::size_t> choices;
  Message why_none{};
};

/// With no heading `named`, it is the one with the assignment's title, the only one for grades, or
/// the only assignment's if that has no grades yet.
GradeColumns grade_columns(const Sheet& sheet, const std::string& named,
                           const Assignment& assignment);

/// A learning system's export, and the column in it that an assignment's totals go to.
class Gradebook {
 public:
  /// Throws InputError if the column has a maximum that cannot be read.
  Gradebook(Sheet sheet, std::size_t column);

  const Sheet& sheet() const { return sheet_; }

  /// What a total is written as. Empty where the row says that its student is excused, or was not
  /// given the assignment.
  std::optional<Points> value_for(std::size_t row, Points total,
                                  const Assignment& assignment) const;

  /// What the instructor should know of the column's maximum.
  std::optional<Message> note_on(const Assignment& assignment) const;

  /// The file again, with those cells filled that have a total and a value for it. What the
  /// instructor should know of it goes to the report's notes.
  std::string filled(ClassReport& report) const;

 private:
  Sheet sheet_;
  std::size_t column_;
  std::optional<Points> maximum_;
};

}  // namespace grader
