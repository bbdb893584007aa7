#pragma once

// Making and resetting accounts. Each takes place within the caller's transaction, and throws
// InputError.

#include "server/store/users.hpp"

namespace grader::server {

/// An account, and the token with which its user may choose a password.
struct Invitation {
  User user;
  std::string token;
};

/// Without a name, it is the login.
User open_account(Sql& sql, const std::string& login, const std::string& name, Role role,
                  const std::string& password_hash);

/// One that an instructor makes, with no password. A login that is an e-mail address is taken as
/// the student's own.
User enter_account(Sql& sql, const std::string& login, const std::string& name, Role role);

/// Ends their sessions, and voids their tokens and invitations.
void void_tokens(Sql& sql, Id user);

/// Likewise, and their password too.
void lock_out(Sql& sql, Id user);

/// Locks them out, until they use the result.
Invitation invite(Sql& sql, const User& user);

/// In place of any earlier one.
std::string issue_api_token(Sql& sql, Id user);

}  // namespace grader::server
