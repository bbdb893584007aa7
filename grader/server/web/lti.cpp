// The routes to which a learning platform sends its users.

#include "server/course/credentials.hpp"
#include "server/identity/jwt.hpp"
#include "server/lti/registration.hpp"
#include "server/store/settings.hpp"
#include "server/web/connect.hpp"
#include "server/web/login.hpp"
#include "server/web/tickets.hpp"
#include "support/base/display.hpp"

namespace grader::server {
namespace {

Response show_keys(RequestContext& context) {
  const std::string key = context.read([](Sql& sql) { return setting(sql, "signing key"); });
  if (key.empty()) throw not_found();
  return {200, "application/json", json_text(public_keys_of(key))};
}

Provider platform_named_in(RequestContext& context, const Form& given) {
  std::vector<Provider> found = context.read(all_providers);
  std::erase_if(found, [&](const Provider& one) {
    return one.protocol != Protocol::lti || one.issuer != given["iss"] ||
           !is_one_of(given["client_id"], {"", one.client_id});
  });
  if (found.size() == 1) return found.front();
  throw HttpError(404, tr("no platform is registered with the issuer '{}' and the client ID '{}'",
                          printable_line(shorten(given["iss"], 200)),
                          printable_line(shorten(given["client_id"], 200))));
}

/// In a frame it comes here twice, to see whether cookies work. Moodle lets a login be tried only
/// once, so it would be too late to find that out at the launch.
Response start_launch(RequestContext& context) {
  const Form& given = context.request.method == "POST" ? context.form : context.query;
  const Provider platform = platform_named_in(context, given);
  if (given["login_hint"].empty())
    throw InputError(tr("'{}' must be given, as a string", "login_hint"));
  const Parameters hints{{"login_hint", given["login_hint"]},
                         {"lti_message_hint", given["lti_message_hint"]}};
  const std::string again =
      with_query(with_query("/lti/login", hints),
                 {{"iss", platform.issuer}, {"client_id", platform.client_id}});
  const std::string kind = to_string(Protocol::lti);
  std::string state = given["ticket"];
  std::optional<std::string> ticket =
      state.empty() ? std::nullopt : held_ticket(context, kind, state);
  if (!state.empty() && !ticket) {
    Fields fields(context.locale);
    return page(context, "new_window", tr("Open the assignment"), fields.set("link", again));
  }
  if (!ticket) {
    ticket = to_record(LoginAttempt{platform.id, new_token()});
    state = issue_ticket(context, kind, *ticket);
    if (context.is_framed()) return redirect(with_query(again, {{"ticket", state}}));
  }
  return Response{302}.with(
      "Location", lti::authentication_address(platform, from_record<LoginAttempt>(*ticket), state,
                                              context.absolute("/lti/launch"), hints));
}

/// Where a link leads. Its course reaches only the assignments that an instructor has given it.
std::string destination_of_link(RequestContext& context, const lti::Launch& launch, Id course) {
  const auto is_given = [&](const CourseAssignment* one) {
    return one != nullptr && one->is_given_to(course);
  };
  const CourseAssignment* assignment = context.content().assignment(number_in(launch.assignment));
  if (launch.assignment.empty() && std::ranges::any_of(context.content().timetable(), is_given))
    return "/";
  if (!is_given(assignment)) {
    if (launch.roles.teaches) return fmt::format("/manage/courses/{}", course);
    throw HttpError(403, tr("the instructor has not given this assignment to the course '{}'",
                            launch.course.title));
  }
  if (!launch.line_item_url.empty()) {
    context.write(
        [&](Sql& sql) { note_line_item(sql, {0, course, assignment->id(), launch.line_item_url}); },
        Durability::full, Locking::rows);
  }
  return assignment->has_opened(context.request.arrived)
             ? fmt::format("/assignments/{}", assignment->id())
             : "/";
}

Response finish_launch(RequestContext& context) {
  const auto [attempt, platform] = resume_login(context, Protocol::lti, context.form["state"]);
  check_provider_error(platform, context.form);
  lti::Launch launch = lti::launch_in(
      context.site.providers.verified_claims(platform, context.form["id_token"], attempt.nonce),
      platform);
  const Id course =
      context.write([&](Sql& sql) { return note_platform_course(sql, launch.course); });
  Arrival arrival{launch.person, platform.id, "", launch.roles.learns, course, launch.roles.learns};
  if (launch.link_request) {
    launch.link_request->course = course;
    arrival.next = "/lti/links/" + issue_ticket(context, "links", to_record(*launch.link_request));
    arrival.may_open = false;
    arrival.is_optional = true;
  } else {
    arrival.next = destination_of_link(context, launch, course);
  }
  return welcome_arrival(context, arrival);
}

/// A request for deep links, with the assignments that its user may choose from.
struct LinkChoice {
  explicit LinkChoice(RequestContext& context) {
    const std::optional<std::string> ticket = held_ticket(context, "links", context.parameters[0]);
    if (!ticket) throw spent_link();
    request = from_record<lti::LinkRequest>(*ticket);
    context.read([&](Sql& sql) {
      const std::optional<PlatformCourse> found = find_platform_course(sql, request.course);
      if (!found) throw spent_link();
      course = *found;
      platform = find_provider(sql, course.provider).value();
    });
    offered = context.content().timetable();
    if (!context.user || !context.user->teaches())
      std::erase_if(offered,
                    [&](const CourseAssignment* one) { return !one->is_given_to(course.id); });
  }

  lti::LinkRequest request;
  PlatformCourse course;
  Provider platform;
  std::vector<const CourseAssignment*> offered;
};

Response show_link_choice(RequestContext& context) {
  const LinkChoice choice(context);
  std::vector<Fields> assignments;
  for (const CourseAssignment* one : choice.offered) {
    assignments.emplace_back(context.locale)
        .set("id", std::to_string(one->id()))
        .set("title", one->rules->title)
        .set("points", to_string(one->rules->points()));
  }
  Fields fields(context.locale);
  fields.set("assignments", assignments)
      .set("course", choice.course.title)
      .set("control", choice.request.takes_many ? "checkbox" : "radio");
  return page(context, "link_choice", tr("Choose an assignment"), fields);
}

Response choose_links(RequestContext& context) {
  const LinkChoice choice(context);
  const Strings ids = context.form.all("assignment");
  std::vector<const CourseAssignment*> chosen = choice.offered;
  std::erase_if(chosen, [&](const CourseAssignment* one) {
    return !is_one_of(std::to_string(one->id()), ids);
  });
  if (chosen.size() != ids.size()) throw HttpError(403, tr("there is no such assignment"));
  if (chosen.empty() || (chosen.size() > 1 && !choice.request.takes_many))
    throw InputError(tr("choose an assignment"));
  if (!take_ticket(context, "links", context.parameters[0])) throw spent_link();
  const std::string key = context.write([&](Sql& sql) {
    for (const CourseAssignment* one : chosen) {
      if (!one->is_given_to(choice.course.id))
        set_course_assignment(sql, choice.course.id, one->id(), true);
    }
    return setting(sql, "signing key");
  });
  Fields fields(context.locale);
  fields.set("target", choice.request.return_url)
      .set("token", lti::link_response(choice.platform, choice.course, choice.request, chosen,
                                       context.absolute("/lti/launch"), key, context.locale));
  context.form_targets = origins_text(choice.platform);
  return page(context, "link_return", tr("Choose an assignment"), fields);
}

Response register_platform(RequestContext& context) {
  context.frame_ancestors = "*";  // the platform is not known yet, and the page offers no action
  const std::string secret = "registration " + context.query["key"];
  if (!context.read([&](Sql& sql) { return find_ticket(sql, secret); })) {
    throw HttpError(403, tr("this takes an unused link from Manage > Connections"));
  }
  if (!context.query.has("openid_configuration"))
    throw InputError(tr("give this link to the learning platform, which then opens it by itself"));
  const Provider platform =
      lti::register_at(context.site.providers, context.query["openid_configuration"],
                       context.query["registration_token"], context.absolute(""));
  context.write([&](Sql& sql) {
    if (!spend_ticket(sql, secret)) throw spent_link();
    register_provider(sql, platform);
  });
  Fields fields(context.locale);
  return page(context, "registered", tr("The platform is registered"), fields);
}

}  // namespace

Routes lti_routes() {
  using enum RequestPool;
  return {{"GET", "/lti/jwks", Access::other_site, show_keys},
          {"GET", "/lti/login", Access::other_site, start_launch, nullptr, writing},
          {"POST", "/lti/login", Access::other_site, start_launch},
          {"POST", "/lti/launch", Access::other_site, finish_launch, nullptr, outgoing},
          {"GET", "/lti/register", Access::other_site, register_platform, nullptr, outgoing},
          {"GET", "/lti/links/{token}", Access::anyone, show_link_choice},
          {"POST", "/lti/links/{token}", Access::anyone, choose_links, show_link_choice}};
}

}  // namespace grader::server
