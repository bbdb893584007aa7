#include "server/store/teams.hpp"

#include <set>

#include "server/store/users.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

/// 0 if there is none.
Id team_called(Sql& sql, Id assignment, const std::string& name) {
  return sql.number("SELECT id FROM teams WHERE assignment_id = $1 AND name_key = $2",
                    {assignment, team_name_key(name)});
}

/// The one name that all of a team's members go to, or nothing.
std::string common_name(Sql& sql, Id team, const TeamNames& moves) {
  std::set<std::string> keys;
  std::string name;
  for (const Id member : members_of(sql, team)) {
    if (!moves.contains(member)) return "";
    name = moves.at(member);
    keys.insert(team_name_key(name));
  }
  return keys.size() == 1 ? name : "";
}

/// All at once, since teams may swap their names or be numbered again.
void rename_whole_teams(Sql& sql, Id assignment, const std::set<Id>& teams,
                        const TeamNames& moves) {
  struct Renaming {
    Id team = 0;
    std::string name;
    Id holder = 0;  ///< of that name now
  };
  std::map<std::string, Renaming> by_key;
  for (const Id team : teams) {
    const std::string name = common_name(sql, team, moves);
    if (name.empty()) continue;
    const Id holder = team_called(sql, assignment, name);
    if (holder == team || !by_key.contains(team_name_key(name)))
      by_key[team_name_key(name)] = {team, name, holder};
  }
  for (bool has_dropped = true; has_dropped;) {
    std::set<Id> giving_way{0};
    for (const auto& [key, renaming] : by_key) giving_way.insert(renaming.team);
    has_dropped = std::erase_if(by_key, [&](const auto& entry) {
                    return !giving_way.contains(entry.second.holder);
                  }) > 0;
  }
  // No name's key starts with a space.
  for (const auto& [key, renaming] : by_key)
    sql.run("UPDATE teams SET name_key = $2 WHERE id = $1", {renaming.team, " " + key});
  for (const auto& [key, renaming] : by_key) {
    sql.run("UPDATE teams SET name = $2, name_key = $3 WHERE id = $1",
            {renaming.team, renaming.name, key});
  }
}

void join_team(Sql& sql, Id assignment, Id user, const std::string& name) {
  sql.run("DELETE FROM members WHERE user_id = $1 AND assignment_id = $2", {user, assignment});
  touch_user(sql, user);
  if (name.empty()) return;
  Id team = team_called(sql, assignment, name);
  if (team == 0) {
    team = sql.number(
        "INSERT INTO teams (assignment_id, name, name_key) VALUES ($1, $2, $3) RETURNING id",
        {assignment, name, team_name_key(name)});
  }
  sql.run("INSERT INTO members (user_id, assignment_id, team_id) VALUES ($1, $2, $3)",
          {user, assignment, team});
}

}  // namespace

std::string team_name_key(const std::string& name) {
  return join(split_words(lower_case(composed(name))), " ");
}

std::optional<Team> team_of(Sql& sql, Id assignment, Id user) {
  return sql.one<Team>(
      "SELECT t.id, t.name FROM members m JOIN teams t ON t.id = m.team_id "
      "WHERE m.user_id = $1 AND m.assignment_id = $2 AND m.in_force = 1",
      {user, assignment});
}

bool is_in_a_team(Sql& sql, Id user) {
  return sql.number("SELECT 1 FROM members WHERE user_id = $1 AND in_force = 1 LIMIT 1", {user}) ==
         1;
}

TeamNames teams_in(Sql& sql, Id assignment) {
  TeamNames names;
  sql.each(
      "SELECT m.user_id, t.name FROM teams t JOIN members m ON m.team_id = t.id "
      "WHERE t.assignment_id = $1",
      {assignment}, [&](Row& row) {
        Id user = 0;
        row.read(user);
        row.read(names[user]);
      });
  return names;
}

bool has_had_teams(Sql& sql, Id assignment) {
  return sql.number("SELECT 1 FROM teams WHERE assignment_id = $1 LIMIT 1", {assignment}) == 1;
}

std::vector<Id> members_of(Sql& sql, Id team) {
  return sql.all<Id>(
      "SELECT u.id FROM members m JOIN users u ON u.id = m.user_id WHERE m.team_id = $1 "
      "ORDER BY u.login_key",
      {team});
}

std::vector<Id> members_behind(Sql& sql, Id submission) {
  return sql.all<Id>(
      "SELECT user_id FROM members WHERE in_force = 1 AND team_id = COALESCE("
      "(SELECT team_id FROM team_submissions WHERE submission_id = $1), "
      "(SELECT m.team_id FROM submissions s JOIN members m ON m.user_id = s.user_id "
      "AND m.assignment_id = s.assignment_id WHERE s.id = $1))",
      {submission});
}

void lock_students(Sql& sql, Id sender, std::optional<Id> assignment) {
  const std::optional<Team> team = assignment ? team_of(sql, *assignment, sender) : std::nullopt;
  std::vector<Id> students = team ? members_of(sql, team->id) : std::vector{sender};
  std::ranges::sort(students);
  for (const Id student : students)
    sql.run(sql.locking("SELECT 1 FROM users WHERE id = $1"), {student});
}

std::string lone_work_query(const std::string& columns, const std::string& teams) {
  return fmt::format(
      "SELECT {} FROM members m JOIN submissions o ON o.user_id = m.user_id "
      "AND o.assignment_id + 0 = m.assignment_id WHERE m.team_id IN ({}) "
      "AND NOT EXISTS (SELECT 1 FROM team_submissions WHERE submission_id = o.id)",
      columns, teams);
}

std::string team_work_query(const std::string& teams) {
  return fmt::format("SELECT submission_id FROM team_submissions WHERE team_id IN ({}) UNION {}",
                     teams, lone_work_query("o.id", teams));
}

void give_to_team(Sql& sql, Id submission) {
  sql.run(
      "INSERT INTO team_submissions SELECT s.id, m.team_id FROM submissions s JOIN members m "
      "ON m.user_id = s.user_id AND m.assignment_id = s.assignment_id "
      "WHERE s.id = $1 AND m.in_force = 1",
      {submission});
}

void move_students(Sql& sql, Id assignment, const TeamNames& moves) {
  std::set<Id> changed;
  const auto note_teams = [&] {
    for (const auto& [user, name] : moves) {
      if (const std::optional<Team> team = team_of(sql, assignment, user)) changed.insert(team->id);
    }
  };
  note_teams();
  rename_whole_teams(sql, assignment, changed, moves);
  for (const auto& [user, name] : moves) join_team(sql, assignment, user, name);
  note_teams();
  for (const Id team : changed) {
    for (const Id member : members_of(sql, team)) touch_user(sql, member);
  }
}

void set_teams_in_force(Sql& sql, Id assignment, bool in_force) {
  sql.run("UPDATE members SET in_force = $2 WHERE assignment_id = $1", {assignment, in_force});
}

void leave_teams(Sql& sql, Id user) {
  for (const Id assignment :
       sql.all<Id>("SELECT assignment_id FROM members WHERE user_id = $1", {user}))
    move_students(sql, assignment, {{user, ""}});
}

Strings deserted_teams(Sql& sql, Id assignment) {
  return sql.all<std::string>(
      "SELECT name FROM teams t WHERE assignment_id = $1 "
      "AND EXISTS (SELECT 1 FROM team_submissions WHERE team_id = t.id) "
      "AND NOT EXISTS (SELECT 1 FROM members WHERE team_id = t.id) ORDER BY id",
      {assignment});
}

std::vector<RosterEntry> roster_entries(Sql& sql) {
  return sql.all<RosterEntry>(
      "SELECT id, team, section FROM users WHERE team <> '' AND role = 'student'");
}

void save_roster_entry(Sql& sql, const RosterEntry& entry) {
  sql.run("UPDATE users SET team = $2, section = $3 WHERE id = $1",
          {entry.user, entry.team, entry.section});
}

}  // namespace grader::server
