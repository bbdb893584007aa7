#include "server/identity/outsider.hpp"

#include "server/course/accounts.hpp"
#include "server/course/credentials.hpp"
#include "support/base/display.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

/// Empty unless it will do as a name or a login.
std::string usable_name(const std::string& text) {
  const std::string name = join(split_words(text), " ");
  return printable_line(name) == name && count_characters(name) <= 90 && !folded(name).empty()
             ? name
             : "";
}

/// An address can pass to another person, who has another subject.
bool is_free_for(Sql& sql, const User& user, const Outsider& outsider) {
  return !user.is_program() && !is_one_of(outsider.issuer, issuers_of(sql, user.id));
}

std::optional<User> owner_of_address(Sql& sql, const Outsider& outsider) {
  if (!outsider.is_email_verified) return std::nullopt;
  const std::vector<Id> holders = holders_of(sql, outsider.email, IdKind::email);
  const std::optional<User> user =
      holders.size() == 1 ? find_user(sql, holders.front()) : std::nullopt;
  return user && user->role == Role::student && is_free_for(sql, *user, outsider) ? user
                                                                                  : std::nullopt;
}

bool has_lookalike(Sql& sql, const Outsider& outsider) {
  return std::ranges::any_of(outsider.logins, [&](const std::string& login) {
    std::vector<Id> ids = holders_of(sql, login);
    if (const std::optional<User> user = find_login(sql, login)) ids.push_back(user->id);
    return std::ranges::any_of(
        ids, [&](Id id) { return is_free_for(sql, find_user(sql, id).value(), outsider); });
  });
}

}  // namespace

std::optional<Outsider> outsider_in(const Json& claims, const std::string& subject,
                                    const Provider& provider, Strings logins) {
  if (subject.empty() || subject.size() > 255 || printable_line(subject) != subject)
    return std::nullopt;
  Outsider outsider{provider.issuer,
                    subject,
                    usable_name(text_at(claims, "name")),
                    usable_name(text_at(claims, "email")),
                    false,
                    {}};
  if (outsider.name.empty())
    outsider.name =
        usable_name(text_at(claims, "given_name") + " " + text_at(claims, "family_name"));
  const Json& verified = member_of(claims, "email_verified");
  outsider.is_email_verified =
      !outsider.email.empty() &&
      (verified == true || verified == "true" || (verified.is_null() && provider.trusts_addresses));
  logins.insert(logins.end(), {text_at(claims, "preferred_username"), outsider.email});
  std::ranges::transform(logins, std::back_inserter(outsider.logins), usable_name);
  std::erase(outsider.logins, "");
  return outsider;
}

std::optional<User> account_for(Sql& sql, const Outsider& outsider, bool may_open) {
  if (auto known = user_known_as(sql, outsider.issuer, outsider.subject)) return known;
  if (auto owner = owner_of_address(sql, outsider)) {
    add_identity(sql, outsider.issuer, outsider.subject, owner->id);
    return owner;
  }
  if (!may_open || has_lookalike(sql, outsider)) return std::nullopt;
  return open_account_for(sql, outsider);
}

User open_account_for(Sql& sql, const Outsider& outsider) {
  std::string login = outsider.logins.empty() ? "" : outsider.logins.front();
  const std::string stem = login.empty() ? "student" : login;
  while (login.empty() || find_login(sql, login)) login = stem + "-" + new_code(1);
  const User user = open_account(sql, login, outsider.name, Role::student, "");
  // Any other address would lead its real owner into this account.
  if (outsider.is_email_verified) set_identifier(sql, user.id, {IdKind::email, outsider.email});
  add_identity(sql, outsider.issuer, outsider.subject, user.id);
  return user;
}

}  // namespace grader::server
