// The ways in: the first account, logging in, a join code and an invitation.

#include "server/web/entrance.hpp"

#include "base/names.hpp"
#include "server/course/accounts.hpp"
#include "server/course/credentials.hpp"
#include "server/store/settings.hpp"
#include "server/web/view.hpp"

namespace grader::server {
namespace {

/// Only a path of this site. A browser reads `//` and `/\` as the start of another.
std::string local_path(const std::string& wanted) {
  const bool is_plain = std::all_of(wanted.begin(), wanted.end(),
                                    [](char c) { return c > ' ' && c < 127 && c != '\\'; });
  return is_plain && wanted.starts_with('/') && !wanted.starts_with("//") ? wanted : "/";
}

Refusal spent_link() {
  return {404, tr("this link has been used or has expired; ask for a new one",
                  "이미 사용했거나 만료된 링크입니다. 새 링크를 요청하세요")};
}

Fields typed_fields(const Call& call) {
  Fields fields(call.locale);
  fields.set("login", call.form["login"]).set("name", call.form["name"]);
  return fields;
}

Response show_login(Call& call) {
  Fields fields = typed_fields(call);
  call.read([&](Sql& sql) {
    fields.flag("can_join", !setting(sql, "join code").empty())
        .flag("is_new", !has_instructor(sql));
  });
  fields.set("next", local_path(call.form.has("next") ? call.form["next"] : call.query["next"]));
  return page(call, "login", tr("Log in", "로그인"), fields);
}

Response log_in(Call& call) {
  const std::string& login = call.form["login"];
  std::optional<User> user;
  std::string hash;
  call.read([&](Sql& sql) {
    user = find_login(sql, login);
    if (user && user->active) hash = password_hash_of(sql, user->id);
  });
  const bool is_right =
      call.site.logins.attempt(login_key(login), call.address(), [&](bool is_suspect) {
        // Invented logins would otherwise let one address keep the hashing busy for ever.
        return !(is_suspect && hash.empty()) && is_password(call.form["password"], hash);
      });
  const bool is_in = is_right && call.write([&](Sql& sql) {
    if (password_hash_of(sql, user->id) != hash) return false;  // it has just been reset
    sign_in(call, sql, user->id);
    return true;
  });
  if (is_in) return redirect(local_path(call.form["next"]));
  throw InputError(tr("the login or the password is wrong", "아이디 또는 비밀번호가 틀렸습니다"));
}

void require_setup(Call& call, Sql& sql) {
  if (has_instructor(sql) || !is_valid_token(sql, call.parameters[0], TokenKind::setup))
    throw spent_link();
}

Response show_setup(Call& call) {
  call.read([&](Sql& sql) { require_setup(call, sql); });
  Fields fields = typed_fields(call);
  return page(call, "setup", tr("Make the instructor's account", "담당자 계정 만들기"), fields);
}

Response set_up(Call& call) {
  call.read([&](Sql& sql) { require_setup(call, sql); });
  const std::string hash = hash_of_new_password(call);
  call.write([&](Sql& sql) {
    require_setup(call, sql);
    remove_tokens(sql, std::nullopt, TokenKind::setup);
    sign_in(call, sql,
            open_account(sql, call.form["login"], call.form["name"], Role::instructor, hash).id);
  });
  return redirect("/manage");
}

Response show_join(Call& call) {
  Fields fields = typed_fields(call);
  fields.set("code", call.form.has("code") ? call.form["code"] : call.query["code"]);
  return page(call, "join", tr("Join the class", "수업에 참여하기"), fields);
}

Response join_class(Call& call) {
  const std::string code = call.read([](Sql& sql) { return setting(sql, "join code"); });
  // The code has 60 bits, so a limit for each login stops guessing without stopping a class.
  const bool is_right = call.site.logins.attempt(
      "join " + login_key(call.form["login"]), call.address(), [&](bool /*is_suspect*/) {
        return !code.empty() && is_same_secret(folded(code), folded(call.form["code"]));
      });
  if (!is_right) throw InputError(tr("that is not the join code", "참여 코드가 틀렸습니다"));
  if (const Seconds wait = call.site.newcomers.take(call.address()); wait > Seconds(0)) {
    throw Refusal(
        429, tr("too many have joined from this address", "이 주소에서 너무 많이 가입했습니다"),
        wait);
  }
  const std::string hash = hash_of_new_password(call);
  call.write([&](Sql& sql) {
    sign_in(call, sql,
            open_account(sql, call.form["login"], call.form["name"], Role::student, hash).id);
  });
  call.site.course.news.of_class();
  return redirect("/");
}

User invited_user(Call& call, Sql& sql) {
  if (auto user = bearer_of(sql, call.parameters[0], TokenKind::welcome)) return *user;
  throw spent_link();
}

Response show_welcome(Call& call) {
  const User user = call.read([&](Sql& sql) { return invited_user(call, sql); });
  Fields fields(call.locale);
  fields.set("login", user.login).set("name", user.name);
  return page(call, "welcome", tr("Choose a password", "비밀번호 정하기"), fields);
}

Response accept_invitation(Call& call) {
  call.read([&](Sql& sql) { invited_user(call, sql); });
  const std::string hash = hash_of_new_password(call);
  call.write([&](Sql& sql) {
    const Id user = invited_user(call, sql).id;
    lock_out(sql, user);
    set_password_hash(sql, user, hash);
    sign_in(call, sql, user);
  });
  return redirect("/");
}

Response switch_locale(Call& call) {
  if (!is_one_of(call.parameters[0], {"en", "ko"})) throw not_found();
  call.cookies.push_back(
      fmt::format("grader_locale={}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax{}",
                  call.parameters[0], call.site.options.is_secure() ? "; Secure" : ""));
  return redirect(local_path(call.query["next"]));
}

}  // namespace

void sign_in(Call& call, Sql& sql, Id user) {
  remove_token(sql, call.session);
  const std::string token = new_token();
  add_token(sql, token, TokenKind::session, user, now() + std::chrono::days(14));
  call.set_session(token);
}

std::string hash_of_new_password(const Call& call) {
  const std::string& password = call.form["password"];
  check_password(password);
  if (call.form.has("confirmation") && call.form["confirmation"] != password)
    throw InputError(tr("the two passwords differ", "두 비밀번호가 다릅니다"));
  return hash_password(password);
}

Routes entrance_routes() {
  return {
      {"GET", "/login", Access::anyone, show_login},
      {"POST", "/login", Access::anyone, log_in, show_login, Lane::password},
      {"GET", "/setup/{token}", Access::anyone, show_setup},
      {"POST", "/setup/{token}", Access::anyone, set_up, show_setup, Lane::password},
      {"GET", "/join", Access::anyone, show_join},
      {"POST", "/join", Access::anyone, join_class, show_join, Lane::password},
      {"GET", "/welcome/{token}", Access::anyone, show_welcome},
      {"POST", "/welcome/{token}", Access::anyone, accept_invitation, show_welcome, Lane::password},
      {"GET", "/locale/{code}", Access::anyone, switch_locale}};
}

}  // namespace grader::server
