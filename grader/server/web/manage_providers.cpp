// An instructor's pages on learning platforms and providers of single sign-on.

#include "server/course/credentials.hpp"
#include "server/web/view.hpp"

namespace grader::server {
namespace {

Response connections_page(RequestContext& context, const std::string& key) {
  const auto [providers, courses] = context.read(
      [](Sql& sql) { return std::pair(all_providers(sql), all_platform_courses(sql)); });
  std::vector<Fields> rows;
  for (const Provider& provider : providers) {
    std::vector<Fields> own;
    for (const PlatformCourse& course : courses) {
      if (course.provider != provider.id) continue;
      const auto given = std::ranges::count_if(
          context.content().assignments(),
          [&](const CourseAssignment& one) { return one.is_given_to(course.id); });
      const std::int64_t faults =
          context.read([&](Sql& sql) { return count_failed_scores(sql, course.id); });
      own.emplace_back(context.locale)
          .set("course_id", std::to_string(course.id))
          .set("course", course.title)
          .flag("is_idle", given == 0)
          .set("faults", faults == 0 ? "" : std::to_string(faults));
    }
    rows.emplace_back(context.locale)
        .set("id", std::to_string(provider.id))
        .set("name", provider.name)
        .set("issuer", provider.issuer)
        .flag(enum_name(provider.protocol), true)
        .set("courses", own);
  }
  Fields fields(context.locale);
  fields.set("providers", rows)
      .set("link", key.empty() ? "" : context.absolute("/lti/register?key=" + key));
  return page(context, "connections", tr("Connections"), fields, "connections");
}

Response show_connections(RequestContext& context) {
  return connections_page(context, "");
}

Response make_registration_link(RequestContext& context) {
  const std::string key = new_token();
  context.write(
      [&](Sql& sql) { add_ticket(sql, "registration " + key, "", std::chrono::days(7)); });
  return connections_page(context, key);
}

/// The address has its number or, for a new one, its protocol.
Provider provider_at(RequestContext& context) {
  if (const std::optional<Protocol> protocol = named<Protocol>(context.parameters[0]))
    return {.protocol = *protocol};
  if (auto found = context.read([&](Sql& sql) { return find_provider(sql, context.id(0)); }))
    return *found;
  throw not_found();
}

Provider as_typed(Provider provider, const Form& form) {
  const auto text = [&](const char* name) { return std::string(trim(form[name])); };
  const auto words = [&](const char* name) {
    return split_words(replace_all(form[name], ",", " "));
  };
  provider.name = text("name");
  // The secret is not shown, so it must not follow an edit to another provider.
  if (!text("secret").empty() || text("issuer") != provider.issuer)
    provider.secret = text("secret");
  provider.issuer = text("issuer");
  provider.client_id = text("client_id");
  provider.trusts_addresses = form.has("trusts_addresses");
  provider.makes_accounts = form.has("makes_accounts");
  provider.authorization_url = text("authorization_url");
  provider.token_url = text("token_url");
  provider.keys_url = text("keys_url");
  provider.deployments = words("deployments");
  provider.other_origins = words("other_origins");
  return provider;
}

Response show_provider(RequestContext& context) {
  Provider provider = provider_at(context);
  if (context.form.has("issuer")) provider = as_typed(provider, context.form);
  Fields fields(context.locale);
  fields.flag(enum_name(provider.protocol), true)
      .set("id", provider.id == 0 ? "" : std::to_string(provider.id))
      .set("site", context.absolute(""))
      .set("name", provider.name)
      .set("issuer", provider.issuer)
      .set("client_id", provider.client_id)
      .flag("trusts_addresses", provider.trusts_addresses)
      .flag("makes_accounts", provider.makes_accounts)
      .set("authorization_url", provider.authorization_url)
      .set("token_url", provider.token_url)
      .set("keys_url", provider.keys_url)
      .set("deployments", join(provider.deployments, " "))
      .set("other_origins", join(provider.other_origins, " "));
  return page(context, "provider",
              provider.protocol == Protocol::lti ? tr("Learning platform") : tr("Single sign-on"),
              fields, "connections");
}

Response change_provider(RequestContext& context) {
  Provider provider = as_typed(provider_at(context), context.form);
  if (provider.protocol == Protocol::oidc) discover(context.site.providers, provider);
  context.write([&](Sql& sql) { register_provider(sql, provider); });
  return redirect("/manage/connections");
}

Response delete_provider(RequestContext& context) {
  context.write([&](Sql& sql) { remove_provider(sql, context.id(0)); });
  return redirect("/manage/connections");
}

}  // namespace

Routes provider_routes() {
  constexpr Access instructor = Access::instructor;
  return {{"GET", "/manage/connections", instructor, show_connections},
          {"POST", "/manage/connections", instructor, make_registration_link},
          {"GET", "/manage/connections/{id}", instructor, show_provider},
          {"POST", "/manage/connections/{id}", instructor, change_provider, show_provider,
           RequestPool::outgoing},
          {"POST", "/manage/connections/{id}/delete", instructor, delete_provider}};
}

}  // namespace grader::server
