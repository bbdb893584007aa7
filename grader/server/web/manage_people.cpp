// An instructor's pages on accounts.

#include "server/course/accounts.hpp"
#include "server/course/credentials.hpp"
#include "server/store/platform_courses.hpp"
#include "server/store/providers.hpp"
#include "server/store/settings.hpp"
#include "server/web/sheet_preview.hpp"
#include "server/web/submission_view.hpp"

namespace grader::server {
namespace {

Fields person_fields(const RequestContext& context, const User& user) {
  Fields fields(context.locale);
  fields.set("id", static_cast<std::size_t>(user.id))
      .set("login", user.login)
      .set("name", user.name)
      .flag("instructor", user.teaches())
      .flag("assistant", user.role == Role::assistant)
      .set("program", user.is_program() ? to_string(user.role) : "")
      .flag("active", user.active);
  return fields;
}

Role role_in(const Form& form) {
  if (form["role"] == "assistant") return Role::assistant;
  return form["role"] == "instructor" ? Role::instructor : Role::student;
}

Response add_person(RequestContext& context) {
  const Invitation invitation = context.write([&](Sql& sql) {
    return invite(sql, enter_account(sql, context.form["login"], context.form["name"],
                                     role_in(context.form)));
  });
  return invitations_page(context, {{invitation}});
}

/// Those who can log in neither with a password nor through a provider.
std::map<Id, User> without_a_way_in(Sql& sql) {
  std::map<Id, User> users;
  for (const User& user : all_users(sql)) {
    if (!user.is_program() && !user.has_password) users.emplace(user.id, user);
  }
  for (const Id id : users_with_identities(sql)) users.erase(id);
  return users;
}

bool awaits_invitation(const std::pair<const Id, User>& entry) {
  return entry.second.role == Role::student && entry.second.active;
}

Response invite_again(RequestContext& context) {
  Enrolment enrolment;
  context.write([&](Sql& sql) {
    for (const auto& entry : without_a_way_in(sql)) {
      if (awaits_invitation(entry)) enrolment.invited.push_back(invite(sql, entry.second));
    }
  });
  return invitations_page(context, enrolment);
}

Response set_join_code(RequestContext& context) {
  const std::string code = context.form["action"] == "off" ? "" : new_code(3);
  context.write([&](Sql& sql) { set_setting(sql, "join code", code); });
  return redirect("/manage/people");
}

User person_at(const RequestContext& context, Sql& sql) {
  if (auto user = find_user(sql, context.id(0))) return *user;
  throw not_found();
}

constexpr std::array editable_kinds{IdKind::number, IdKind::email,  IdKind::login,
                                    IdKind::canvas, IdKind::github, IdKind::unstated};

Identity identity_of(Sql& sql, const User& user) {
  return {user.name, identifiers_of(sql, user.id)[user.id]};
}

/// All that their form can change.
std::string state_of(const User& user, const Identity& identity) {
  Strings parts{user.login, user.name, to_string(user.role), user.active ? "on" : "off"};
  for (const IdKind kind : editable_kinds) parts.push_back(identity.id_of(kind));
  return join(parts, "\n");
}

Response show_person(RequestContext& context) {
  const auto [user, identity, is_unused, submissions] = context.read([&](Sql& sql) {
    const User found = person_at(context, sql);
    return std::tuple(found, identity_of(sql, found), !has_work(sql, found.id),
                      list_submissions(sql, {.user = found.id}, 20));
  });
  std::vector<Fields> ids;
  for (const IdKind kind : editable_kinds) {
    const bool is_usual = kind == IdKind::number || kind == IdKind::email;
    if (user.role != Role::student || (!is_usual && identity.id_of(kind).empty())) continue;
    ids.emplace_back(context.locale)
        .set("kind", to_string(kind))
        .set("label", describe(kind))
        .set("value", identity.id_of(kind));
  }
  Fields fields = person_fields(context, user);
  fields.set("ids", ids)
      .set("version", version_of(state_of(user, identity)))
      .set("issuers",
           join(context.read([&, id = user.id](Sql& sql) { return issuers_of(sql, id); }), ", "))
      .flag("unused", is_unused)
      .set("submissions", submission_rows(context, submissions))
      .flag("shows_problem", true)
      .flag("myself", user.id == context.user->id)
      .set("encoded_login", percent_encoded(user.login));
  return page(context, "person", verbatim(user.name), fields, "people");
}

/// An extension names a login, and would be lost.
void refuse_if_extended(const User& user, const CourseContent& content) {
  for (const CourseAssignment* one : content.timetable()) {
    if (one->deadline_of(user) == one->rules->deadline) continue;
    throw InputError(
        tr("'{}' has an extension for this login; take it out first", one->rules->title));
  }
}

Response change_person(RequestContext& context) {
  const CourseContent& content = context.content();
  context.write([&](Sql& sql) {
    User user = person_at(context, sql);
    context.require_version(state_of(user, identity_of(sql, user)));
    for (const IdKind kind : editable_kinds) {
      const std::string field = "id:" + to_string(kind);
      const std::string_view value = trim(context.form[field]);
      if (context.form.has(field))
        set_identifier(sql, user.id, {kind, value.empty() ? "" : clean_name(value)});
    }
    user.name = clean_name(context.form["name"]);
    if (context.form.has("login")) {
      if (login_key(context.form["login"]) != login_key(user.login))
        refuse_if_extended(user, content);
      user.login = clean_login(context.form["login"]);
    }
    // So there is always an instructor left.
    if (user.id != context.user->id) {
      if (!user.is_program()) user.role = role_in(context.form);
      user.active = context.form.has("active");
    }
    update_user(sql, user);
    if (!user.active) void_tokens(sql, user.id);
  });
  context.site.course.events.signed_out(context.id(0));
  context.site.course.events.class_changed();
  return redirect("/manage/people");
}

Response delete_person(RequestContext& context) {
  const CourseContent& content = context.content();
  context.write([&](Sql& sql) {
    const User user = person_at(context, sql);
    if (user.id == context.user->id) throw InputError(tr("you cannot delete your own account"));
    refuse_if_extended(user, content);
    remove_user(sql, user.id);
  });
  context.site.course.events.signed_out(context.id(0));
  context.site.course.events.class_changed();
  return redirect("/manage/people");
}

Response disconnect_person(RequestContext& context) {
  context.write([&](Sql& sql) {
    const Id user = person_at(context, sql).id;
    remove_identities(sql, user);
    disown_memberships(sql, user);
    if (user != context.user->id) void_tokens(sql, user);
  });
  context.site.course.events.signed_out(context.id(0));
  return redirect("/manage/people");
}

Response reset_person(RequestContext& context) {
  const Invitation invitation = context.write([&](Sql& sql) {
    const User user = person_at(context, sql);
    if (user.id != context.user->id && !user.is_program() && user.active) return invite(sql, user);
    throw InputError(
        tr("only another person's account can be reset, and only while it is switched on"));
  });
  context.site.course.events.signed_out(invitation.user.id);
  return invitations_page(context, {{invitation}});
}

}  // namespace

Response show_people(RequestContext& context) {
  std::vector<User> users = context.read(all_users);
  const std::string code = context.read([](Sql& sql) { return setting(sql, "join code"); });
  const std::map<Id, User> invited = context.read(without_a_way_in);
  const auto waiting = std::ranges::count_if(invited, awaits_invitation);
  std::erase_if(users, [&](const User& user) { return !is_sought(context, user); });
  const ListPage list_page(context, users.size());
  auto identifiers = context.read([](Sql& sql) { return identifiers_of(sql, std::nullopt); });
  std::vector<Fields> rows;
  for (std::size_t i = list_page.begin; i < list_page.end; ++i)
    rows.emplace_back(person_fields(context, users[i]))
        .flag("invited", invited.contains(users[i].id))
        .set("email", Identity{"", identifiers[users[i].id]}.id_of(IdKind::email));
  Fields fields(context.locale);
  list_page.describe(context, fields);
  fields.set("people", rows)
      .set("code", code)
      .set("join_link", context.absolute("/join?code=" + code))
      .set("waiting", waiting == 0 ? "" : std::to_string(waiting))
      .set("typed_login", context.form["login"])
      .set("typed_name", context.form["name"]);
  return page(context, "people", tr("People"), fields, "people");
}

Routes people_routes() {
  return {
      {"GET", "/manage/people", Access::instructor, show_people},
      {"POST", "/manage/people", Access::instructor, add_person, show_people},
      {"POST", "/manage/invitations", Access::instructor, invite_again, nullptr, RequestPool::slow},
      {"POST", "/manage/join-code", Access::instructor, set_join_code},
      {"GET", "/manage/people/{id}", Access::instructor, show_person},
      {"POST", "/manage/people/{id}", Access::instructor, change_person, show_person},
      {"POST", "/manage/people/{id}/delete", Access::instructor, delete_person, show_person},
      {"POST", "/manage/people/{id}/disconnect", Access::instructor, disconnect_person},
      {"POST", "/manage/people/{id}/reset", Access::instructor, reset_person, show_person}};
}

}  // namespace grader::server
