#include "server/store/users.hpp"

#include "server/store/settings.hpp"
#include "server/store/teams.hpp"
#include "support/base/hash.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

constexpr std::int64_t revisions_a_transaction = 1024;

std::string users_where(const std::string& condition) {
  return "SELECT id, login, name, role, active, CASE WHEN password = '' THEN 0 ELSE 1 END, "
         "revision, courses FROM users WHERE " +
         condition;
}

/// A token is long and random, so a fast hash hides it as well as a slow one would.
std::string token_digest(const std::string& token) {
  return Hasher().add("token").add(token).digest();
}

constexpr const char* valid_token =
    " FROM tokens WHERE digest = $1 AND kind = $2 AND (expires_at IS NULL OR expires_at > $3)";

void require_free(Sql& sql, const std::string& login, Id own) {
  if (const std::optional<User> holder = find_login(sql, login); holder && holder->id != own) {
    throw InputError(tr("there is already an account '{}'", holder->login));
  }
}

}  // namespace

std::string login_key(std::string_view login) {
  return lower_case(composed(without_leading_zeros(trim(login))));
}

std::optional<User> find_user(Sql& sql, Id id) {
  return sql.one<User>(users_where("id = $1"), {id});
}

std::optional<User> find_login(Sql& sql, const std::string& login) {
  return sql.one<User>(users_where("login_key = $1"), {login_key(login)});
}

std::vector<User> all_users(Sql& sql) {
  return sql.all<User>(users_where("1 = 1 ORDER BY login_key"));
}

std::vector<User> users_changed_since(Sql& sql, std::optional<std::int64_t>& horizon) {
  std::int64_t next = 0;
  std::int64_t end = INT64_MAX;
  if (sql.has_row_locks()) {
    // Revisions past the latest transaction's have come from another database.
    sql.each(
        "SELECT txid_snapshot_xmin(s) * $1, txid_snapshot_xmax(s) * $1 "
        "FROM txid_current_snapshot() s",
        {revisions_a_transaction}, [&](Row& row) { row.read(next, end); });
    // After a crash, the numbers of transactions that were not flushed are given out again.
    const char* latest =
        "SELECT revision FROM users WHERE revision < $1 ORDER BY revision DESC LIMIT 1";
    next = std::min(next, sql.number(latest, {end}) + 1);
  } else {
    next = sql.number("SELECT MAX(revision) + 1 FROM users");
  }
  std::vector<User> users =
      horizon ? sql.all<User>(users_where("revision >= $1 AND revision < $2"), {*horizon, end})
              : all_users(sql);
  horizon = next;
  return users;
}

bool has_accounts(Sql& sql) {
  return sql.number("SELECT 1 FROM users LIMIT 1") == 1;
}

bool has_role(Sql& sql, Role role) {
  return sql.number("SELECT 1 FROM users WHERE role = $1 AND active = 1 LIMIT 1", {role}) == 1;
}

User add_user(Sql& sql, const std::string& login, const std::string& name, Role role,
              const std::string& password_hash) {
  require_free(sql, login, 0);
  const Id id = sql.number(
      "INSERT INTO users (login, login_key, name, role, password, created_at) "
      "VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
      {login, login_key(login), name, role, password_hash, now()});
  touch_user(sql, id);
  return {id, login, name, role, true, !password_hash.empty()};
}

void update_user(Sql& sql, const User& user) {
  require_free(sql, user.login, user.id);
  sql.run(
      "UPDATE users SET name = $2, role = $3, active = $4, login = $5, login_key = $6 WHERE id = "
      "$1",
      {user.id, user.name, user.role, user.active, user.login, login_key(user.login)});
  if (user.role != Role::student) leave_teams(sql, user.id);
  touch_user(sql, user.id);
}

bool has_work(Sql& sql, Id user) {
  return sql.number(
             "SELECT 1 FROM submissions WHERE user_id = $1 UNION ALL "
             "SELECT 1 FROM overrides WHERE user_id = $1 UNION ALL "
             "SELECT 1 FROM markings WHERE user_id = $1 UNION ALL "
             "SELECT 1 FROM drafts WHERE user_id = $1 LIMIT 1",
             {user}) == 1;
}

void remove_user(Sql& sql, Id user) {
  if (has_work(sql, user)) {
    throw InputError(tr("it has work or marks, so it can only be switched off"));
  }
  for (const char* table : {"jobs", "runs", "tokens", "identifiers", "workers", "members"})
    sql.run(fmt::format("DELETE FROM {} WHERE user_id = $1", table), {user});
  sql.run("DELETE FROM users WHERE id = $1", {user});
  set_setting(sql, "removed users", std::to_string(removed_users(sql) + 1));
}

std::int64_t removed_users(Sql& sql) {
  return std::stoll("0" + setting(sql, "removed users"));
}

std::map<Id, std::vector<Identifier>> identifiers_of(Sql& sql, std::optional<Id> user) {
  std::map<Id, std::vector<Identifier>> all;
  sql.each(std::string("SELECT user_id, kind, value FROM identifiers") +
               (user ? " WHERE user_id = $1" : ""),
           user ? Values{*user} : Values{}, [&](Row& row) {
             Id owner = 0;
             Identifier id;
             row.read(owner, id.kind, id.value);
             all[owner].push_back(std::move(id));
           });
  return all;
}

void set_identifier(Sql& sql, Id user, const Identifier& id) {
  sql.run("DELETE FROM identifiers WHERE user_id = $1 AND kind = $2", {user, id.kind});
  if (!id.value.empty())
    sql.run("INSERT INTO identifiers VALUES ($1, $2, $3)", {user, id.kind, id.value});
}

void touch_user(Sql& sql, Id user) {
  // Changes that overlap can end in any order, so there a revision tells of its transaction.
  sql.run(
      sql.has_row_locks()
          ? "UPDATE users SET revision = txid_current() * $2 + (revision + 1) % $2 WHERE id = $1"
          : "UPDATE users SET revision = (SELECT MAX(revision) + 1 FROM users) WHERE id = $1",
      {user, revisions_a_transaction});
}

std::string password_hash_of(Sql& sql, Id user) {
  return sql.one<std::string>("SELECT password FROM users WHERE id = $1", {user}).value_or("");
}

void set_password_hash(Sql& sql, Id user, const std::string& hash) {
  sql.run("UPDATE users SET password = $2 WHERE id = $1", {user, hash});
}

void add_token(Sql& sql, const std::string& token, TokenKind kind, std::optional<Id> user,
               std::optional<Moment> expires) {
  sql.run("DELETE FROM tokens WHERE user_id = $1 AND expires_at <= $2", {user, now()});
  sql.run("INSERT INTO tokens VALUES ($1, $2, $3, $4)", {token_digest(token), kind, user, expires});
}

bool has_token(Sql& sql, Id user, TokenKind kind) {
  return sql.number("SELECT 1 FROM tokens WHERE user_id = $1 AND kind = $2 LIMIT 1",
                    {user, kind}) == 1;
}

bool is_valid_token(Sql& sql, const std::string& token, TokenKind kind) {
  return sql.number(std::string("SELECT 1") + valid_token, {token_digest(token), kind, now()}) == 1;
}

std::optional<User> bearer_of(Sql& sql, const std::string& token, TokenKind kind) {
  return sql.one<User>(
      users_where(fmt::format("active = 1 AND id = (SELECT user_id{})", valid_token)),
      {token_digest(token), kind, now()});
}

void remove_token(Sql& sql, const std::string& token) {
  sql.run("DELETE FROM tokens WHERE digest = $1", {token_digest(token)});
}

void remove_tokens(Sql& sql, std::optional<Id> user, TokenKind kind) {
  sql.run(std::string("DELETE FROM tokens WHERE kind = $1") + (user ? " AND user_id = $2" : ""),
          {kind, user});
}

}  // namespace grader::server
