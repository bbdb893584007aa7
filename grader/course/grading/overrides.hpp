#pragma once

#include "course/grading/assignment.hpp"
#include "course/grading/code_line.hpp"
#include "course/handin/intake.hpp"

namespace grader {

/// One row of what an instructor has decided by hand.
struct Override {
  std::string place;  ///< `file:line`
  std::string student;
  std::optional<std::size_t> task;  ///< empty for the whole assignment, or for the rubric
  std::optional<Points> score;
  std::string comment;
  std::string file;  ///< that counts for this student and problem
  std::optional<Moment> submitted;
  std::optional<std::size_t> rubric{};  ///< the line of it that the row is about
  std::optional<CodeLine> code{};       ///< that the comment is on
  std::optional<Points> deduction{};    ///< from the line of the rubric

  InputError error(const Message& message) const {
    return InputError(verbatim(place + ": ") + message);
  }
};

/// A score as an instructor types it. Empty if the text is. Throws InputError.
std::optional<Points> score_in(std::string_view text);

/// A file with the headings, and a row to fill in for each line of the rubric and each of those
/// students who handed in. A team gets one.
std::string blank_overrides(const std::vector<RubricLine>& rubric = {},
                            const std::vector<Student>& students = {});

/// Without the rubric's rows that are still blank. Throws InputError.
std::vector<Override> read_overrides(const fs::path& file, const Assignment& assignment);

}  // namespace grader
