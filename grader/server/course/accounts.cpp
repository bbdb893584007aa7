#include "server/course/accounts.hpp"

#include "server/course/credentials.hpp"

namespace grader::server {

User open_account(Sql& sql, const std::string& login, const std::string& name, Role role,
                  const std::string& password_hash) {
  return add_user(sql, clean_login(login), clean_name(trim(name).empty() ? login : name), role,
                  password_hash);
}

User enter_account(Sql& sql, const std::string& login, const std::string& name, Role role) {
  const User user = open_account(sql, login, name, role, "");
  if (role == Role::student && contains(user.login, "@"))
    set_identifier(sql, user.id, {IdKind::email, user.login});
  return user;
}

void lock_out(Sql& sql, Id user) {
  set_password_hash(sql, user, "");
  void_tokens(sql, user);
}

void void_tokens(Sql& sql, Id user) {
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

}  // namespace grader::server
