#include "server/course/teaming.hpp"

#include <set>

#include "server/course/credentials.hpp"

namespace grader::server {
namespace {

/// Each section of a class may number its own teams from 1. Taking two such teams for one would
/// show each the other's work, so their names get the section.
std::set<std::string> names_of_several_teams(const std::vector<RosterEntry>& entries) {
  std::map<std::string, std::map<std::string, int>> sizes;
  for (const RosterEntry& entry : entries) ++sizes[team_name_key(entry.team)][entry.section];
  std::set<std::string> shared;
  for (const auto& [key, sections] : sizes) {
    const auto is_a_team = [](const auto& section) { return section.second > 1; };
    if (std::ranges::count_if(sections, is_a_team) > 1) shared.insert(key);
  }
  return shared;
}

/// Returns the teams that differ from what the earlier rosters said.
TeamNames keep_roster_teams(Sql& sql, const std::vector<Person>& rows, const Strings& logins) {
  const TeamNames before = roster_teams(sql);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::optional<User> user = find_login(sql, logins[i]);
    if (user && user->role == Role::student)
      save_roster_entry(sql, {user->id, clean_team_name(rows[i].team), rows[i].section});
  }
  TeamNames changes = roster_teams(sql);
  for (const auto& [user, name] : before) {
    if (changes[user] == name) changes.erase(user);
  }
  return changes;
}

}  // namespace

TeamNames roster_teams(Sql& sql) {
  const std::vector<RosterEntry> entries = roster_entries(sql);
  const std::set<std::string> shared = names_of_several_teams(entries);
  TeamNames names;
  for (const auto& [user, team, section] : entries) {
    const bool needs_section = !section.empty() && shared.contains(team_name_key(team));
    names[user] = needs_section ? join(split_words(team + " (" + section + ")"), " ") : team;
  }
  return names;
}

std::string clean_team_name(const std::string& typed) {
  const std::string name = join(split_words(typed), " ");
  return name.empty() ? "" : clean_name(name);
}

void set_up_teams(Sql& sql, Id assignment, bool has_teams) {
  set_teams_in_force(sql, assignment, has_teams);
  if (has_teams && !has_had_teams(sql, assignment))
    move_students(sql, assignment, roster_teams(sql));
}

void import_teams(Sql& sql, const std::vector<Person>& rows, const Strings& logins,
                  const CourseContent& content) {
  // A column `group` may mean a section of the class.
  const auto has_team = [](const Person& row) { return !row.team.empty() && !row.is_in_group; };
  if (std::ranges::none_of(rows, has_team)) return;
  const TeamNames changes = keep_roster_teams(sql, rows, logins);
  for (const CourseAssignment& one : content.assignments()) {
    if (!one.has_teams()) continue;
    if (!has_had_teams(sql, one.id())) {
      move_students(sql, one.id(), roster_teams(sql));
    } else if (!holds_work(sql, one.id())) {
      move_students(sql, one.id(), changes);
    }
  }
}

}  // namespace grader::server
