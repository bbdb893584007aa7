#include "server/lti/registration.hpp"

#include "server/lti/services.hpp"
#include "support/base/display.hpp"

namespace grader::server::lti {
namespace {

constexpr const char* tool_configuration = "https://purl.imsglobal.org/spec/lti-tool-configuration";

bool is_instructures(const std::string& url) {
  const std::optional<Origin> origin = Origin::of(url);
  return origin &&
         (origin->host.ends_with(".instructure.com") || origin->host.ends_with(".canvaslms.com"));
}

Json description_of_tool(const std::string& own_url) {
  const std::string launch = own_url + "/lti/launch";
  const Json choosing{{"type", "LtiDeepLinkingRequest"},
                      {"target_link_uri", launch},
                      {"label", "grader"},
                      {"placements", Json::array({"assignment_selection", "link_selection"})}};
  return {{"application_type", "web"},
          {"response_types", Json::array({"id_token"})},
          {"grant_types", Json::array({"implicit", "client_credentials"})},
          {"initiate_login_uri", own_url + "/lti/login"},
          {"redirect_uris", Json::array({launch})},
          {"client_name", "grader"},
          {"jwks_uri", own_url + "/lti/jwks"},
          {"token_endpoint_auth_method", "private_key_jwt"},
          {"scope", join({score_scope, roster_scope}, " ")},
          {tool_configuration,
           {{"domain", own_url.substr(own_url.find("://") + 3)},
            {"target_link_uri", launch},
            {"claims", Json::array({"iss", "sub", "name", "given_name", "family_name", "email"})},
            {"messages", Json::array({choosing})},
            {"https://canvas.instructure.com/lti/privacy_level", "public"}}}};
}

}  // namespace

Provider register_at(ProviderClient& client, const std::string& configuration_url,
                     const std::string& token, const std::string& own_url) {
  const std::optional<Origin> origin = Origin::of(configuration_url);
  if (!origin || !origin->is_private()) {
    throw unfit_address(configuration_url);
  }
  Provider platform{
      .protocol = Protocol::lti, .name = origin->host, .other_origins = {origin->text()}};
  Strings headers;
  if (!token.empty()) headers.push_back("Authorization: Bearer " + token);
  const Json found = client.ask(platform, {"GET", configuration_url, headers});
  platform.issuer = text_at(found, "issuer");
  platform.authorization_url = text_at(found, "authorization_endpoint");
  platform.token_url = text_at(found, "token_endpoint");
  platform.keys_url = text_at(found, "jwks_uri");
  // Every school's Canvas has the same issuer, on a host that is not the school's.
  const bool is_canvas = is_instructures(platform.issuer) &&
                         (is_instructures(platform.keys_url) || origin->scheme == "http");
  if (Origin::of(platform.issuer) != origin && !is_canvas) {
    throw InputError(tr("that address names another issuer, '{}'",
                        printable_line(shorten(platform.issuer, 200))));
  }
  // Canvas names a bare host, which its older releases then refuse.
  if (const std::string audience = text_at(found, "authorization_server"); Origin::of(audience))
    platform.token_audience = audience;
  const std::string endpoint = text_at(found, "registration_endpoint");
  if (const auto school = Origin::of(endpoint); school && is_canvas && school != origin)
    platform.other_origins.push_back(school->text());
  check_published_addresses(platform, *origin);
  headers.emplace_back("Content-Type: application/json");
  const Json registered =
      client.ask(platform, {"POST", endpoint, headers, json_text(description_of_tool(own_url))});
  platform.client_id = text_at(registered, "client_id");
  // Canvas makes further deployments later.
  const std::string deployment =
      text_at(member_of(registered, tool_configuration), "deployment_id");
  if (!deployment.empty() && !is_canvas) platform.deployments = {deployment};
  return platform;
}

}  // namespace grader::server::lti
