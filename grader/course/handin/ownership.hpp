#pragma once

// Whose work a sender's files are, by the roster.

#include "course/handin/roster.hpp"
#include "course/handin/sender.hpp"

namespace grader {

struct Owners {
  Positions students{};
  std::string team{};       ///< if it came in under a team's name
  bool has_id = false;      ///< more than a name says so
  bool lacks_team = false;  ///< it came in under a team's name, and the other members are unknown
  Positions candidates{};   ///< with no students: those whose it could be
  Message why_not{};        ///< with no students
};

class Ownership {
 public:
  /// The roster must outlive it.
  explicit Ownership(const Roster& roster);

  Owners of(const Sender& sender, Lms lms) const;

  /// Whether `text` is all of an identifier, a name or a team's name.
  bool knows(const std::string& text) const;

  /// Whether some part of it is a student's.
  bool fits_anyone(const std::string& label) const;

  /// Whether it names a team that is surely no section of the class.
  bool names_team(const std::string& label) const;

  const std::map<std::string, Positions>& teams() const { return teams_; }

 private:
  Positions with_id(const std::string& text) const;
  Positions those_called(const std::string& folded_text) const;
  std::vector<NameRun> runs_in(const std::string& label) const;
  Positions named_in(const std::string& label) const;
  std::set<std::string> teams_called(const std::string& label) const;
  std::set<std::string> teams_in(const std::string& label) const;
  Owners of_team(const std::set<std::string>& teams, const std::string& label) const;
  Owners of_label(const std::string& label) const;
  Owners of_canvas_group(const Sender& sender, std::size_t member) const;
  Owners of_numbered(const Sender& sender, IdKind kind) const;

  const Roster& roster_;
  std::map<std::string, Positions> teams_;
  std::map<std::string, std::set<std::string>> team_names_;  ///< by each folded way to write one
};

}  // namespace grader
