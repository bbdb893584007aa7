// A user's own account: their password, their token, and logging out.

#include "server/course/accounts.hpp"
#include "server/course/credentials.hpp"
#include "server/web/login.hpp"
#include "server/web/view.hpp"

namespace grader::server {
namespace {

Response account_page(RequestContext& context, const std::string& token) {
  Fields fields(context.locale);
  fields.set("login", context.user->login)
      .set("token", token)
      .flag("has_token", context.read([&](Sql& sql) {
        return has_token(sql, context.user->id, TokenKind::api);
      }))
      .set("sign_ons", sign_on_links(context, "/account"))
      .flag("has_password", context.user->has_password)
      .set("server", context.absolute(""))
      .flag("changed", context.query.has("changed"));
  return page(context, "account", tr("Your account"), fields, "account");
}

Response show_account(RequestContext& context) {
  return account_page(context, "");
}

void close_streams(const RequestContext& context) {
  context.site.course.events.signed_out(context.user->id);
}

Response change_password(RequestContext& context) {
  const User& user = *context.user;
  const std::string old = context.read([&](Sql& sql) { return password_hash_of(sql, user.id); });
  const bool is_right = context.site.logins.attempt(
      login_key(user.login), context.address(),
      [&](bool /*is_suspect*/) { return is_password(context.form["current"], old); });
  const std::string hash = is_right ? hash_of_new_password(context) : "";
  context.write([&](Sql& sql) {
    if (!is_right || password_hash_of(sql, user.id) != old)
      throw InputError(tr("the current password is wrong"));
    lock_out(sql, user.id);
    set_password_hash(sql, user.id, hash);
    sign_in(context, sql, user.id);
  });
  close_streams(context);
  return redirect("/account?changed");
}

Response make_token(RequestContext& context) {
  const std::string token =
      context.write([&](Sql& sql) { return issue_api_token(sql, context.user->id); });
  close_streams(context);
  return account_page(context, token);
}

Response log_out(RequestContext& context) {
  context.write([&](Sql& sql) { remove_token(sql, context.session); });
  context.set_session("");
  close_streams(context);
  return redirect("/login");
}

}  // namespace

Routes account_routes() {
  return {{"GET", "/account", Access::member, show_account},
          {"POST", "/account/password", Access::member, change_password, show_account,
           RequestPool::password},
          {"POST", "/account/token", Access::member, make_token},
          {"POST", "/logout", Access::member, log_out}};
}

}  // namespace grader::server
