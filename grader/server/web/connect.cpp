#include "server/web/connect.hpp"

#include "server/web/login.hpp"
#include "server/web/tickets.hpp"
#include "support/base/display.hpp"

namespace grader::server {

void map_fields(Of<Arrival> auto& v, auto map) {
  map(v, Field{"person", v.person}, Field{"provider", v.provider}, Field{"next", v.next},
      Field{"may_open", v.may_open}, Field{"course", v.course}, Field{"is_learner", v.is_learner},
      Field{"is_optional", v.is_optional});
}

namespace {

void admit_arrival(RequestContext& context, Sql& sql, const Arrival& arrival, const User& user) {
  if (!user.active) throw HttpError(403, tr("the account {} is switched off", user.login));
  if (arrival.course)
    set_course_member(sql, *arrival.course, {user.id, arrival.person.subject, arrival.is_learner});
  sign_in(context, sql, user.id);
}

std::pair<Arrival, Provider> arrival_in(RequestContext& context,
                                        const std::optional<std::string>& ticket) {
  if (!ticket) throw spent_link();
  const auto arrival = from_record<Arrival>(*ticket);
  const auto provider =
      context.read([&](Sql& sql) { return find_provider(sql, arrival.provider); });
  if (!provider) throw spent_link();
  return {arrival, *provider};
}

bool has_member(const RequestContext& context) {
  return context.user && !context.user->is_program();
}

Response show_connect(RequestContext& context) {
  const auto [arrival, provider] =
      arrival_in(context, held_ticket(context, "arrival", context.parameters[0]));
  const Outsider& person = arrival.person;
  Fields fields(context.locale);
  fields.set("provider", provider.name)
      .set("person", person.name)
      .set("known_as", person.logins.empty() ? person.subject : person.logins.front())
      .set("login", has_member(context) ? context.user->login : "")
      .set("log_in", "/login?next=" + percent_encoded(context.request.path))
      .set("path", context.request.path)
      .set("key", context.is_framed() ? key_of_ticket(context, context.parameters[0]) : "")
      .flag("may_open", arrival.may_open)
      .set("skip", arrival.is_optional ? arrival.next : "");
  return page(context, "connect", tr("Which account is yours?"), fields);
}

Response connect_in_window(RequestContext& context) {
  adopt_ticket(context, context.parameters[0], context.form["key"]);
  return redirect("/connect/" + context.parameters[0]);
}

Response connect_account(RequestContext& context) {
  const bool wants_new = context.form["account"] == "new";
  const std::string& name = context.parameters[0];
  const Arrival arrival = arrival_in(context, held_ticket(context, "arrival", name)).first;
  if (wants_new ? !arrival.may_open : !has_member(context))
    throw HttpError(403, tr("log in first"));
  if (!take_ticket(context, "arrival", name)) throw spent_link();
  const Outsider& person = arrival.person;
  context.write([&](Sql& sql) {
    if (user_known_as(sql, person.issuer, person.subject)) throw done_already();
    if (wants_new) return admit_arrival(context, sql, arrival, open_account_for(sql, person));
    // One person's marks would otherwise go to another.
    if (is_one_of(person.issuer, issuers_of(sql, context.user->id))) {
      throw InputError(tr(
          "the account {} is connected to someone else from there; an instructor can disconnect it",
          context.user->login));
    }
    add_identity(sql, person.issuer, person.subject, context.user->id);
    admit_arrival(context, sql, arrival, *context.user);
  });
  context.site.course.events.class_changed();
  return redirect(arrival.next);
}

}  // namespace

Response welcome_arrival(RequestContext& context, const Arrival& arrival) {
  const Outsider& person = arrival.person;
  const auto admit_known = [&](Sql& sql) {
    const std::optional<User> user = user_known_as(sql, person.issuer, person.subject);
    if (user) admit_arrival(context, sql, arrival, *user);
    return user.has_value();
  };
  if (context.write(admit_known, Durability::full, Locking::rows)) return redirect(arrival.next);
  // Whoever is logged in may have come to connect that account. A teacher is no student.
  const bool may_match = !has_member(context) && (!arrival.course || arrival.is_learner);
  const auto admit_new = [&](Sql& sql) {
    const std::optional<User> user = account_for(sql, person, arrival.may_open);
    if (user) admit_arrival(context, sql, arrival, *user);
    return user.has_value();
  };
  if (!may_match || !context.write(admit_new))
    return redirect("/connect/" + issue_ticket(context, "arrival", to_record(arrival)));
  context.site.course.events.class_changed();
  return redirect(arrival.next);
}

std::pair<LoginAttempt, Provider> resume_login(RequestContext& context, Protocol protocol,
                                               const std::string& state) {
  if (const std::optional<std::string> ticket = take_ticket(context, to_string(protocol), state)) {
    const auto attempt = from_record<LoginAttempt>(*ticket);
    if (auto provider =
            context.read([&](Sql& sql) { return find_provider(sql, attempt.provider); }))
      return {attempt, std::move(*provider)};
  }
  throw refused_login(
      tr("its state is unknown: it has been used, has expired, or began in another browser. Start "
         "again"));
}

void check_provider_error(const Provider& provider, const Form& reply) {
  if (!reply.has("error")) return;
  throw refused_login(
      tr("{} said: {}", provider.name,
         printable_line(shorten(reply["error"] + " " + reply["error_description"], 200))));
}

Routes connect_routes() {
  return {{"GET", "/connect/{token}", Access::anyone, show_connect},
          {"POST", "/connect/{token}", Access::anyone, connect_account, show_connect},
          {"POST", "/connect/{token}/window", Access::other_site, connect_in_window}};
}

}  // namespace grader::server
