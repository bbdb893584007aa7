#include "server/lti/launch.hpp"

#include "server/course/credentials.hpp"
#include "server/http/form.hpp"
#include "server/identity/jwt.hpp"
#include "support/base/display.hpp"

namespace grader::server::lti {
namespace {

/// `family` is empty for LTI's own claims, and such as `-ags` for those of a service.
std::string claim(const char* name, const char* family = "") {
  return fmt::format("https://purl.imsglobal.org/spec/lti{}/claim/{}", family, name);
}

/// Empty if it is too long or is not one line.
std::string short_text_at(const Json& object, const std::string& key, std::size_t longest = 255) {
  const std::string text = text_at(object, key);
  return text.size() <= longest && printable_line(text) == text ? text : "";
}

/// A platform may keep either a link's custom parameters or its address.
std::string assignment_named_in(const Json& claims) {
  const std::string custom = text_at(member_of(claims, claim("custom")), "assignment");
  const std::string target = text_at(claims, claim("target_link_uri"));
  const std::size_t query = target.find('?');
  if (!custom.empty() || query == std::string::npos) return custom;
  return Form::of_query(target.substr(query + 1))["assignment"];
}

LinkRequest link_request_in(const Json& settings, const Provider& platform) {
  const std::string url = text_at(settings, "deep_link_return_url");
  if (!is_address_of(platform, url)) {
    throw HttpError(403, tr("{} is not among the registered addresses of {}",
                            printable_line(shorten(url, 200)), platform.name));
  }
  if (!is_one_of("ltiResourceLink", texts_at(settings, "accept_types")))
    throw InputError(tr("this place of the course takes no link to an assignment"));
  return {0, url, settings.contains("data") ? json_text(settings["data"]) : "",
          member_of(settings, "accept_multiple") == true};
}

}  // namespace

CourseRoles roles_among(const Strings& roles) {
  const auto has = [&](const std::string& role) {
    const std::string stem = "http://purl.imsglobal.org/vocab/lis/v2/membership";
    return std::ranges::any_of(roles, [&](const std::string& one) {
      return one == role || one == stem + "#" + role || one.starts_with(stem + "/" + role + "#");
    });
  };
  // Canvas calls anyone an instructor of the institution who teaches any course.
  const bool is_administrator = std::ranges::any_of(
      roles, [](const std::string& one) { return one.ends_with("person#Administrator"); });
  const bool learns = has("Learner");
  return {learns, has("Instructor") || has("ContentDeveloper") || has("Administrator") ||
                      (is_administrator && !learns)};
}

std::string authentication_address(const Provider& platform, const LoginAttempt& attempt,
                                   const std::string& state, const std::string& launch_url,
                                   const Parameters& hints) {
  return with_query(with_query(platform.authorization_url, hints),
                    {{"scope", "openid"},
                     {"response_type", "id_token"},
                     {"response_mode", "form_post"},
                     {"prompt", "none"},
                     {"client_id", platform.client_id},
                     {"redirect_uri", launch_url},
                     {"state", state},
                     {"nonce", attempt.nonce}});
}

Launch launch_in(const Json& claims, const Provider& platform) {
  constexpr std::size_t longest_url = 1000;
  const std::string type = text_at(claims, claim("message_type"));
  const bool is_link = !text_at(member_of(claims, claim("resource_link")), "id").empty();
  if (text_at(claims, claim("version")) != "1.3.0" ||
      !(type == "LtiDeepLinkingRequest" || (type == "LtiResourceLinkRequest" && is_link)))
    throw refused_login(tr("it is neither a link nor a request for one, in LTI 1.3"));
  const std::string deployment = short_text_at(claims, claim("deployment_id"));
  if (deployment.empty() ||
      !(platform.deployments.empty() || is_one_of(deployment, platform.deployments)))
    throw refused_login(tr("its deployment '{}' is not registered", deployment));
  const Json& context = member_of(claims, claim("context"));
  const std::string id = short_text_at(context, "id");
  if (id.empty()) throw refused_login(tr("it does not come from a course"));
  const std::optional<Outsider> person =
      outsider_in(claims, text_at(claims, "sub"), platform,
                  {text_at(member_of(claims, claim("lis")), "person_sourcedid"),
                   text_at(member_of(claims, claim("ext")), "user_username")});
  if (!person) throw refused_login(tr("it names no user"));
  const std::string title = short_text_at(context, "title", 500);
  Launch launch{*person,
                roles_among(texts_at(claims, claim("roles"))),
                {0, platform.id, deployment, id, title.empty() ? id : title,
                 short_text_at(member_of(claims, claim("namesroleservice", "-nrps")),
                               "context_memberships_url", longest_url)}};
  if (type == "LtiResourceLinkRequest") {
    launch.assignment = assignment_named_in(claims);
    launch.line_item_url =
        short_text_at(member_of(claims, claim("endpoint", "-ags")), "lineitem", longest_url);
    return launch;
  }
  if (!launch.roles.teaches)
    throw HttpError(403, tr("only a teacher of the course may add a link"));
  launch.link_request =
      link_request_in(member_of(claims, claim("deep_linking_settings", "-dl")), platform);
  return launch;
}

std::string link_response(const Provider& platform, const PlatformCourse& course,
                          const LinkRequest& request,
                          const std::vector<const CourseAssignment*>& chosen,
                          const std::string& launch_url, const std::string& key, Locale locale) {
  const auto item_for = [&](const CourseAssignment* one) {
    const std::string id = std::to_string(one->id());
    const std::string title = one->rules->title.in(locale);
    Json item{{"type", "ltiResourceLink"},
              {"title", title},
              {"url", with_query(launch_url, {{"assignment", id}})},
              {"custom", {{"assignment", id}}}};
    if (const Points full = one->rules->points(); full > Points{})
      item["lineItem"] = {{"label", title}, {"scoreMaximum", full.value()}, {"resourceId", id}};
    return item;
  };
  const std::int64_t time = now().time_since_epoch().count();
  Json claims{{"iss", platform.client_id},
              {"aud", platform.issuer},
              {"iat", time},
              {"exp", time + 600},
              {"nonce", new_token()},
              {claim("message_type"), "LtiDeepLinkingResponse"},
              {claim("version"), "1.3.0"},
              {claim("deployment_id"), course.deployment},
              {claim("content_items", "-dl"), array_of(chosen, item_for)}};
  if (!request.data.empty()) claims[claim("data", "-dl")] = Json::parse(request.data);
  return signed_token(claims, key);
}

}  // namespace grader::server::lti
