#pragma once

#include <map>

#include "course/handin/identity.hpp"
#include "server/store/sql.hpp"

namespace grader::server {

enum class Role { student, assistant, instructor, worker, client };

inline NameTable<Role> name_table(Role) {
  using enum Role;
  return {{student, "student"},
          {assistant, "assistant"},
          {instructor, "instructor"},
          {worker, "worker"},
          {client, "client"}};
}

enum class TokenKind {
  session,
  api,
  welcome,  ///< lets its user choose a password, once
  setup,    ///< makes the first instructor, once
};

inline NameTable<TokenKind> name_table(TokenKind) {
  using enum TokenKind;
  return {{session, "session"}, {api, "api"}, {welcome, "welcome"}, {setup, "setup"}};
}

struct User {
  Id id = 0;
  std::string login;
  std::string name;
  Role role = Role::student;
  bool active = true;
  bool has_password = false;
  std::int64_t revision = 0;
  std::optional<std::string>
      courses{};  ///< the ids of their platforms' courses, if they ever had any

  bool teaches() const { return role == Role::instructor; }
  bool marks() const { return teaches() || role == Role::assistant; }
  bool is_program() const { return role == Role::worker || role == Role::client; }
  void read(Row& row) { row.read(id, login, name, role, active, has_password, revision, courses); }
};

/// Equal for logins that count as one: in another case, or as a spreadsheet leaves a number.
std::string login_key(std::string_view login);

std::optional<User> find_user(Sql& sql, Id id);
std::optional<User> find_login(Sql& sql, const std::string& login);

/// In the order of their logins.
std::vector<User> all_users(Sql& sql);

/// Those who were added, changed or touched since the call that last set `horizon`, and perhaps a
/// few more. All, if it is empty.
std::vector<User> users_changed_since(Sql& sql, std::optional<std::int64_t>& horizon);
bool has_accounts(Sql& sql);

/// Among the accounts that are switched on.
bool has_role(Sql& sql, Role role);

/// Throws InputError if the login is taken.
User add_user(Sql& sql, const std::string& login, const std::string& name, Role role,
              const std::string& password_hash);

/// Its login, name, role and whether it is active. It throws likewise.
void update_user(Sql& sql, const User& user);

/// Whether they have a submission, a draft, or a mark, score or comment by hand.
bool has_work(Sql& sql, Id user);

/// Throws InputError if they have work.
void remove_user(Sql& sql, Id user);

/// It rises whenever an account is removed.
std::int64_t removed_users(Sql& sql);

/// Without `user`, everyone's.
std::map<Id, std::vector<Identifier>> identifiers_of(Sql& sql, std::optional<Id> user);

/// In place of theirs of that kind. One with no value only removes it.
void set_identifier(Sql& sql, Id user, const Identifier& id);

/// Says that their marks may have changed.
void touch_user(Sql& sql, Id user);

std::string password_hash_of(Sql& sql, Id user);
void set_password_hash(Sql& sql, Id user, const std::string& hash);

// Only a token's digest is stored.

void add_token(Sql& sql, const std::string& token, TokenKind kind, std::optional<Id> user,
               std::optional<Moment> expires);
bool has_token(Sql& sql, Id user, TokenKind kind);
bool is_valid_token(Sql& sql, const std::string& token, TokenKind kind);

/// Empty unless it is valid and its user is active.
std::optional<User> bearer_of(Sql& sql, const std::string& token, TokenKind kind);
void remove_token(Sql& sql, const std::string& token);

/// Without `user`, everyone's.
void remove_tokens(Sql& sql, std::optional<Id> user, TokenKind kind);

}  // namespace grader::server
