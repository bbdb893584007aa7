// A user's own account: their password, their token, and logging out.

#include "server/course/accounts.hpp"
#include "server/course/credentials.hpp"
#include "server/web/entrance.hpp"
#include "server/web/view.hpp"

namespace grader::server {
namespace {

Response account_page(Call& call, const std::string& token) {
  Fields fields(call.locale);
  fields.set("login", call.user->login)
      .set("token", token)
      .flag("has_token",
            call.read([&](Sql& sql) { return has_token(sql, call.user->id, TokenKind::api); }))
      .set("server", call.absolute(""))
      .flag("changed", call.query.has("changed"));
  return page(call, "account", tr("Your account", "내 계정"), fields, "account");
}

Response show_account(Call& call) {
  return account_page(call, "");
}

void hang_up(const Call& call) {
  call.site.course.news.of_sign_out(call.user->id);
}

Response change_password(Call& call) {
  const User& user = *call.user;
  const std::string old = call.read([&](Sql& sql) { return password_hash_of(sql, user.id); });
  const bool is_right = call.site.logins.attempt(
      login_key(user.login), call.address(),
      [&](bool /*is_suspect*/) { return is_password(call.form["current"], old); });
  const std::string hash = is_right ? hash_of_new_password(call) : "";
  call.write([&](Sql& sql) {
    if (!is_right || password_hash_of(sql, user.id) != old)
      throw InputError(tr("the current password is wrong", "현재 비밀번호가 틀렸습니다"));
    lock_out(sql, user.id);
    set_password_hash(sql, user.id, hash);
    sign_in(call, sql, user.id);
  });
  hang_up(call);
  return redirect("/account?changed");
}

Response make_token(Call& call) {
  const std::string token =
      call.write([&](Sql& sql) { return issue_api_token(sql, call.user->id); });
  hang_up(call);
  return account_page(call, token);
}

Response log_out(Call& call) {
  call.write([&](Sql& sql) { remove_token(sql, call.session); });
  call.set_session("");
  hang_up(call);
  return redirect("/login");
}

}  // namespace

Routes account_routes() {
  return {
      {"GET", "/account", Access::member, show_account},
      {"POST", "/account/password", Access::member, change_password, show_account, Lane::password},
      {"POST", "/account/token", Access::member, make_token},
      {"POST", "/logout", Access::member, log_out}};
}

}  // namespace grader::server
