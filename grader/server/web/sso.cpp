// Logging in through a provider of OpenID Connect.

#include "server/course/credentials.hpp"
#include "server/web/connect.hpp"
#include "server/web/login.hpp"
#include "server/web/tickets.hpp"

namespace grader::server {
namespace {

Response start_sign_on(RequestContext& context) {
  const auto provider = context.read([&](Sql& sql) { return find_provider(sql, context.id(0)); });
  if (!provider || provider->protocol != Protocol::oidc) throw not_found();
  const LoginAttempt attempt{provider->id, new_token(), new_token(),
                             local_path(context.query["next"])};
  const std::string state = issue_ticket(context, to_string(Protocol::oidc), to_record(attempt));
  return redirect(
      authorization_address(*provider, attempt, state, context.absolute("/sso/callback")));
}

Response finish_sign_on(RequestContext& context) {
  const auto [attempt, provider] = resume_login(context, Protocol::oidc, context.query["state"]);
  if (context.query.has("iss") && context.query["iss"] != provider.issuer)
    throw refused_login(tr("its token has another issuer"));
  check_provider_error(provider, context.query);
  const Outsider person = redeem_code(context.site.providers, provider, attempt,
                                      context.query["code"], context.absolute("/sso/callback"));
  return welcome_arrival(context, {person, provider.id, attempt.next, provider.makes_accounts});
}

}  // namespace

std::vector<Fields> sign_on_links(RequestContext& context, const std::string& next) {
  std::vector<Fields> links;
  for (const Provider& provider : context.read(all_providers)) {
    // A provider lets no frame hold its own page.
    if (provider.protocol != Protocol::oidc || context.is_framed()) continue;
    links.emplace_back(context.locale)
        .set("provider", provider.name)
        .set("link", with_query(fmt::format("/sso/{}/login", provider.id), {{"next", next}}));
  }
  return links;
}

Routes sso_routes() {
  return {{"GET", "/sso/{id}/login", Access::anyone, start_sign_on, nullptr, RequestPool::writing},
          {"GET", "/sso/callback", Access::anyone, finish_sign_on, nullptr, RequestPool::outgoing}};
}

}  // namespace grader::server
