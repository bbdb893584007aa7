#pragma once

#include "course/grading/assignment.hpp"

namespace grader {

/// One row of what an instructor has decided by hand.
struct Override {
  std::string place;  ///< `file:line`
  std::string student;
  std::optional<std::size_t> task;  ///< empty for the whole assignment
  std::optional<Points> score;
  std::string comment;
  std::string file;  ///< that counts for this student and problem
  std::optional<Moment> submitted;

  InputError error(const Message& message) const {
    return InputError(verbatim(place + ": ") + message);
  }
};

/// A score as an instructor types it. Empty if the text is. Throws InputError.
std::optional<Points> score_in(std::string_view text);

/// A file with the headings and no rows.
std::string blank_overrides();

/// Throws InputError.
std::vector<Override> read_overrides(const fs::path& file, const Assignment& assignment);

}  // namespace grader
