#include "server/web/tickets.hpp"

#include "server/course/credentials.hpp"

namespace grader::server {
namespace {

constexpr std::chrono::minutes life_of_ticket(15);

/// Each has its own, since a page may hold several frames that log in at once.
std::string cookie_of_ticket(const std::string& name) {
  return "grader_ticket_" + name.substr(0, 8);
}

std::string secret_of_ticket(const std::string& kind, const std::string& name,
                             const std::string& key) {
  return join({kind, name, key}, " ");
}

}  // namespace

std::string issue_ticket(RequestContext& context, const std::string& kind,
                         const std::string& payload) {
  if (const Seconds wait = context.site.outside_logins.take(context.address()); wait > Seconds(0))
    throw HttpError(429, tr("that is too many in a minute; try again in {}", period_text(wait)),
                    wait);
  const std::string name = new_token();
  const std::string key = new_token();
  context.write(
      [&](Sql& sql) {
        add_ticket(sql, secret_of_ticket(kind, name, key), payload, life_of_ticket);
      },
      Durability::relaxed, Locking::rows);
  context.set_cross_site_cookie(cookie_of_ticket(name), key, life_of_ticket);
  return name;
}

std::optional<std::string> held_ticket(RequestContext& context, const std::string& kind,
                                       const std::string& name) {
  // Its cookie must not come from the name.
  if (!std::ranges::all_of(name, is_name_letter)) return std::nullopt;
  const std::string secret = secret_of_ticket(kind, name, key_of_ticket(context, name));
  return context.read([&](Sql& sql) { return find_ticket(sql, secret); });
}

std::string key_of_ticket(const RequestContext& context, const std::string& name) {
  return context.cookie(cookie_of_ticket(name));
}

void adopt_ticket(RequestContext& context, const std::string& name, const std::string& key) {
  if (context.request.header("sec-fetch-site") != "same-origin" ||
      !std::ranges::all_of(name + key, is_name_letter))
    throw not_found();
  context.set_cross_site_cookie(cookie_of_ticket(name), key, life_of_ticket);
}

std::optional<std::string> take_ticket(RequestContext& context, const std::string& kind,
                                       const std::string& name) {
  std::optional<std::string> payload = held_ticket(context, kind, name);
  const auto spend = [&](Sql& sql) {
    return spend_ticket(sql, secret_of_ticket(kind, name, key_of_ticket(context, name)));
  };
  if (!payload || !context.write(spend, Durability::relaxed, Locking::rows)) return std::nullopt;
  context.set_cross_site_cookie(cookie_of_ticket(name), "", {});
  return payload;
}

}  // namespace grader::server
