#pragma once

// Each assignment has its own teams. A submission stays with the team that it was handed in for.
// One that was handed in outside any team counts for the team that its sender is in now.

#include <map>

#include "server/store/sql.hpp"

namespace grader::server {

struct Team {
  Id id = 0;
  std::string name;

  void read(Row& row) { row.read(id, name); }
};

/// The name of a team for each of some users. An empty one is no team.
using TeamNames = std::map<Id, std::string>;

/// Equal for names that count as one.
std::string team_name_key(const std::string& name);

std::optional<Team> team_of(Sql& sql, Id assignment, Id user);
bool is_in_a_team(Sql& sql, Id user);
TeamNames teams_in(Sql& sql, Id assignment);
bool has_had_teams(Sql& sql, Id assignment);

/// In the order of their logins.
std::vector<Id> members_of(Sql& sql, Id team);

/// Those whose team's work it is, if it is any team's.
std::vector<Id> members_behind(Sql& sql, Id submission);

/// Keeps the sender, and their team in that assignment, from handing in anything else meanwhile.
void lock_students(Sql& sql, Id sender, std::optional<Id> assignment);

/// A query for the submissions of the teams whose ids are in `teams`, which is SQL.
std::string team_work_query(const std::string& teams);

/// Likewise, for `columns` of those submissions `o` that their members handed in while in no team.
std::string lone_work_query(const std::string& columns, const std::string& teams);

/// Gives a new submission to its sender's team, if they have one.
void give_to_team(Sql& sql, Id submission);

/// A team whose members all go to one name is renamed, and keeps its work and its marks, unless
/// another team keeps that name.
void move_students(Sql& sql, Id assignment, const TeamNames& moves);

/// Teams that are out of force are kept, and count for nothing.
void set_teams_in_force(Sql& sql, Id assignment, bool in_force);

/// In every assignment.
void leave_teams(Sql& sql, Id user);

/// The names of those that have submissions and no members.
Strings deserted_teams(Sql& sql, Id assignment);

/// What the latest roster with a student in it said of them.
struct RosterEntry {
  Id user = 0;
  std::string team;
  std::string section;

  void read(Row& row) { row.read(user, team, section); }
};

/// Of the students to whom a roster gave a team.
std::vector<RosterEntry> roster_entries(Sql& sql);
void save_roster_entry(Sql& sql, const RosterEntry& entry);

}  // namespace grader::server
