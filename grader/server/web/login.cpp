// The ways in: the first account, logging in, a join code and an invitation.

#include "server/web/login.hpp"

#include "server/course/accounts.hpp"
#include "server/course/credentials.hpp"
#include "server/store/settings.hpp"
#include "server/web/view.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

Fields typed_fields(const RequestContext& context) {
  Fields fields(context.locale);
  fields.set("login", context.form["login"]).set("name", context.form["name"]);
  return fields;
}

Response show_login(RequestContext& context) {
  Fields fields = typed_fields(context);
  context.read([&](Sql& sql) {
    fields.flag("can_join", !setting(sql, "join code").empty())
        .flag("is_new", !has_role(sql, Role::instructor));
  });
  const std::string next =
      local_path(context.form.has("next") ? context.form["next"] : context.query["next"]);
  fields.set("next", next).set("sign_ons", sign_on_links(context, next));
  return page(context, "login", tr("Log in"), fields);
}

Response log_in(RequestContext& context) {
  const std::string& login = context.form["login"];
  std::optional<User> user;
  std::string hash;
  context.read([&](Sql& sql) {
    user = find_login(sql, login);
    if (user && user->active) hash = password_hash_of(sql, user->id);
  });
  const bool is_right =
      context.site.logins.attempt(login_key(login), context.address(), [&](bool is_suspect) {
        // Invented logins would otherwise let one address keep the hashing busy for ever.
        return !(is_suspect && hash.empty()) && is_password(context.form["password"], hash);
      });
  const bool is_in = is_right && context.write(
                                     [&](Sql& sql) {
                                       if (password_hash_of(sql, user->id) != hash)
                                         return false;  // it has just been reset
                                       sign_in(context, sql, user->id);
                                       return true;
                                     },
                                     Durability::full, Locking::rows);
  if (is_in) return redirect(local_path(context.form["next"]));
  throw InputError(tr("the login or the password is wrong"));
}

void require_setup(RequestContext& context, Sql& sql) {
  if (has_role(sql, Role::instructor) ||
      !is_valid_token(sql, context.parameters[0], TokenKind::setup))
    throw spent_link();
}

Response show_setup(RequestContext& context) {
  context.read([&](Sql& sql) { require_setup(context, sql); });
  Fields fields = typed_fields(context);
  return page(context, "setup", tr("Make the instructor's account"), fields);
}

Response set_up(RequestContext& context) {
  context.read([&](Sql& sql) { require_setup(context, sql); });
  const std::string hash = hash_of_new_password(context);
  context.write([&](Sql& sql) {
    require_setup(context, sql);
    remove_tokens(sql, std::nullopt, TokenKind::setup);
    sign_in(
        context, sql,
        open_account(sql, context.form["login"], context.form["name"], Role::instructor, hash).id);
  });
  return redirect("/manage");
}

Response show_join(RequestContext& context) {
  Fields fields = typed_fields(context);
  fields.set("code", context.form.has("code") ? context.form["code"] : context.query["code"]);
  return page(context, "join", tr("Join the class"), fields);
}

Response join_class(RequestContext& context) {
  const std::string code = context.read([](Sql& sql) { return setting(sql, "join code"); });
  // The code has 60 bits, so a limit for each login stops guessing without stopping a class.
  const bool is_right = context.site.logins.attempt(
      "join " + login_key(context.form["login"]), context.address(), [&](bool /*is_suspect*/) {
        return !code.empty() && is_same_secret(folded(code), folded(context.form["code"]));
      });
  if (!is_right) throw InputError(tr("that is not the join code"));
  if (const Seconds wait = context.site.newcomers.take(context.address()); wait > Seconds(0)) {
    throw HttpError(429, tr("too many have joined from this address"), wait);
  }
  const std::string hash = hash_of_new_password(context);
  context.write([&](Sql& sql) {
    sign_in(context, sql,
            open_account(sql, context.form["login"], context.form["name"], Role::student, hash).id);
  });
  context.site.course.events.class_changed();
  return redirect("/");
}

User invited_user(RequestContext& context, Sql& sql) {
  if (auto user = bearer_of(sql, context.parameters[0], TokenKind::welcome)) return *user;
  throw spent_link();
}

Response show_welcome(RequestContext& context) {
  const User user = context.read([&](Sql& sql) { return invited_user(context, sql); });
  Fields fields(context.locale);
  fields.set("login", user.login).set("name", user.name);
  return page(context, "welcome", tr("Choose a password"), fields);
}

Response accept_invitation(RequestContext& context) {
  context.read([&](Sql& sql) { invited_user(context, sql); });
  const std::string hash = hash_of_new_password(context);
  context.write([&](Sql& sql) {
    const Id user = invited_user(context, sql).id;
    lock_out(sql, user);
    set_password_hash(sql, user, hash);
    sign_in(context, sql, user);
  });
  return redirect("/");
}

Response switch_locale(RequestContext& context) {
  if (!is_one_of(context.parameters[0], {"en", "ko"})) throw not_found();
  context.cookies.push_back(fmt::format(
      "grader_locale={}; Path=/; Max-Age=31536000; HttpOnly; SameSite={}", context.parameters[0],
      context.is_framed() ? "None; Secure; Partitioned"
                          : (context.site.options.is_secure() ? "Lax; Secure" : "Lax")));
  return redirect(local_path(context.query["next"]));
}

}  // namespace

std::string local_path(const std::string& wanted) {
  const bool is_plain = std::all_of(wanted.begin(), wanted.end(),
                                    [](char c) { return c > ' ' && c < 127 && c != '\\'; });
  return is_plain && wanted.starts_with('/') && !wanted.starts_with("//") ? wanted : "/";
}

HttpError spent_link() {
  return {404, tr("this link has been used or has expired; ask for a new one")};
}

void sign_in(RequestContext& context, Sql& sql, Id user) {
  remove_token(sql, context.session);
  const std::string token = new_token();
  add_token(sql, token, TokenKind::session, user, now() + std::chrono::days(14));
  context.set_session(token);
}

std::string hash_of_new_password(const RequestContext& context) {
  const std::string& password = context.form["password"];
  check_password(password);
  if (context.form.has("confirmation") && context.form["confirmation"] != password)
    throw InputError(tr("the two passwords differ"));
  return hash_password(password);
}

Routes login_routes() {
  return {{"GET", "/login", Access::anyone, show_login},
          {"POST", "/login", Access::anyone, log_in, show_login, RequestPool::password},
          {"GET", "/setup/{token}", Access::anyone, show_setup},
          {"POST", "/setup/{token}", Access::anyone, set_up, show_setup, RequestPool::password},
          {"GET", "/join", Access::anyone, show_join},
          {"POST", "/join", Access::anyone, join_class, show_join, RequestPool::password},
          {"GET", "/welcome/{token}", Access::anyone, show_welcome},
          {"POST", "/welcome/{token}", Access::anyone, accept_invitation, show_welcome,
           RequestPool::password},
          {"GET", "/locale/{code}", Access::anyone, switch_locale}};
}

}  // namespace grader::server
