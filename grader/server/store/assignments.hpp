#pragma once

#include <set>

#include "server/store/sql.hpp"

namespace grader::server {

/// Each problem that an assignment sets or has set, in order, with any points stated for it.
using Places = std::vector<std::pair<std::string, std::string>>;

struct AssignmentRecord {
  Id id = 0;               ///< 0 for a new one
  std::string definition;  ///< an assignment file
  Strings problems;
  std::optional<Moment> frozen{};  ///< when its scoreboard froze, if it had when it was last saved

  Places places{};
  std::optional<Moment> released{};  ///< since when students see what its markers gave
  bool was_given = false;            ///< to any course of a learning platform, ever
  std::vector<Id> courses{};         ///< that have it now

  void read(Row& row);
};

/// A score or a comment that an instructor gave by hand.
struct Adjustment {
  std::string problem;  ///< empty for the total
  std::optional<std::int64_t> hundredths;
  std::string comment;

  void read(Row& row) { row.read(problem, hundredths, comment); }
  bool operator==(const Adjustment&) const = default;
};

std::vector<AssignmentRecord> all_assignments(Sql& sql);
Id save_assignment(Sql& sql, const AssignmentRecord& assignment);

void set_released(Sql& sql, Id assignment, bool is_released);

/// Whether it has students' submissions, or marks or scores by hand.
bool holds_work(Sql& sql, Id assignment);

/// Throws InputError if it holds work.
void remove_assignment(Sql& sql, Id id);

/// The students who have a team in it, or anything by hand.
std::set<Id> students_with_records(Sql& sql, Id assignment);

std::vector<Adjustment> adjustments_of(Sql& sql, Id assignment, Id user);

/// In place of the one for its problem.
void set_adjustment(Sql& sql, Id assignment, Id user, const Adjustment& adjustment);

}  // namespace grader::server
