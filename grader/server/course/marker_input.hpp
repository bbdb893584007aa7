#pragma once

// What a marker enters, checked. The pages and the API share it. A fault throws InputError.

#include "server/course/student_work.hpp"

namespace grader::server {

/// A comment, a reason or an answer, which may be empty.
std::string clean_comment(std::string_view typed);

const RubricLine& rubric_line_called(const Assignment& rules, const std::string& name);

/// What is not set stays as it is.
struct LineChange {
  std::optional<std::string> score;  ///< an empty one is the line's points
  std::optional<std::string> comment;
  std::optional<bool> is_marked;
};

/// `seen` are the submissions that the marker had before them.
void change_line(Sql& sql, const MarkedWork& work, const RubricLine& line, const LineChange& change,
                 const std::set<Id>& seen, const User& marker);

/// A new one. `deduction` may be empty, or have a minus sign.
ReusableComment reusable_from(const Assignment& rules, const std::string& rubric_line,
                              const std::string& text, const std::string& deduction);

/// Throws if the assignment has no such one.
ReusableComment reusable_numbered(Sql& sql, Id assignment, Id id);

/// Returns its id. Any line that it is on must be in the work.
Id place_comment(Sql& sql, const StudentWork& work, const MarkerComment& comment);

/// One with that text. With a `rubric_line` it is kept for reuse, and may have a `deduction`.
MarkerComment comment_from(Sql& sql, const CourseAssignment& assignment, const std::string& text,
                           const std::string& rubric_line, const std::string& deduction);

}  // namespace grader::server
