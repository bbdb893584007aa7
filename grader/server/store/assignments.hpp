#pragma once

#include "server/store/sql.hpp"

namespace grader::server {

struct AssignmentRecord {
  Id id = 0;               ///< 0 for a new one
  std::string definition;  ///< an assignment file
  Strings problems;

  void read(Row& row) {
    std::string lines;
    row.read(id, definition, lines);
    problems = split_at(lines, '\n');
  }
};

/// A score or a comment that an instructor gave by hand.
struct Adjustment {
  std::string problem;  ///< empty for the total
  std::optional<std::int64_t> hundredths;
  std::string comment;

  void read(Row& row) { row.read(problem, hundredths, comment); }
};

std::vector<AssignmentRecord> all_assignments(Sql& sql);
Id save_assignment(Sql& sql, const AssignmentRecord& assignment);

/// Throws InputError if it has submissions or scores by hand.
void remove_assignment(Sql& sql, Id id);

std::vector<Adjustment> adjustments_of(Sql& sql, Id assignment, Id user);
void set_adjustments(Sql& sql, Id assignment, Id user, const std::vector<Adjustment>& adjustments);

}  // namespace grader::server
