#include "server/course/accounts.hpp"

#include "handin/roster.hpp"
#include "server/course/credentials.hpp"

namespace grader::server {

User open_account(Sql& sql, const std::string& login, const std::string& name, Role role,
                  const std::string& password_hash) {
  return add_user(sql, clean_login(login), clean_name(trim(name).empty() ? login : name), role,
                  password_hash);
}

void lock_out(Sql& sql, Id user) {
  set_password_hash(sql, user, "");
  for (const TokenKind kind : {TokenKind::session, TokenKind::api, TokenKind::welcome})
    remove_tokens(sql, user, kind);
}

Invitation invite(Sql& sql, const User& user) {
  lock_out(sql, user.id);
  Invitation invitation{user, new_token()};
  add_token(sql, invitation.token, TokenKind::welcome, user.id, now() + std::chrono::days(30));
  return invitation;
}

std::string issue_api_token(Sql& sql, Id user) {
  remove_tokens(sql, user, TokenKind::api);
  const std::string token = "grader_" + new_token();
  add_token(sql, token, TokenKind::api, user, std::nullopt);
  return token;
}

std::vector<RosterEntry> read_roster(const fs::path& file) {
  constexpr std::size_t most_rows = 20'000;
  const Sheet sheet = read_student_sheet(file);
  if (sheet.rows().size() > most_rows) {
    throw InputError(tr("a roster may have {} rows; import it in parts",
                        "명단은 {}행까지 받습니다. 나누어 올리세요", most_rows));
  }
  Roster roster;
  roster.add(sheet, false, "");
  std::vector<RosterEntry> entries;
  std::set<std::string> seen;
  for (const Person& person : roster.people()) {
    entries.push_back({clean_login(person.id), clean_name(join(split_words(person.name), " "))});
    if (seen.insert(login_key(person.id)).second) continue;
    throw InputError(tr("'{}' is there twice, with different capitals",
                        "'{}'이(가) 대소문자만 다르게 두 번 나옵니다", person.id));
  }
  return entries;
}

Enrolment enrol(Sql& sql, const std::vector<RosterEntry>& roster) {
  // A spreadsheet may have dropped the leading zeros since the last import.
  std::set<std::pair<std::string, std::string>> present;
  for (const User& user : all_users(sql)) present.emplace(loose_key(user.login), user.name);
  Enrolment enrolment;
  for (const auto& [login, name] : roster) {
    if (present.contains({loose_key(login), name}) || find_login(sql, login)) {
      ++enrolment.known;
    } else {
      enrolment.invited.push_back(invite(sql, add_user(sql, login, name, Role::student, "")));
    }
  }
  return enrolment;
}

}  // namespace grader::server
