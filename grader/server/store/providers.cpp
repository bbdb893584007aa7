#include "server/store/providers.hpp"

#include "server/store/settings.hpp"
#include "support/base/hash.hpp"
#include "support/base/record.hpp"

namespace grader::server {

void map_fields(Of<Provider> auto& v, auto map) {
  map(v, Unkept{v.id}, Field{"protocol", v.protocol}, Field{"name", v.name},
      Field{"issuer", v.issuer}, Field{"client_id", v.client_id},
      Field{"authorization_url", v.authorization_url}, Field{"token_url", v.token_url},
      Field{"keys_url", v.keys_url}, Field{"trusts_addresses", v.trusts_addresses},
      Field{"secret", v.secret}, Field{"posts_secret", v.posts_secret},
      Field{"userinfo_url", v.userinfo_url}, Field{"makes_accounts", v.makes_accounts},
      Field{"deployments", v.deployments}, Field{"other_origins", v.other_origins},
      Field{"token_audience", v.token_audience});
}

namespace {

std::string ticket_digest(const std::string& secret) {
  return Hasher().add("ticket").add(secret).digest();
}

}  // namespace

void Provider::read(Row& row) {
  std::string settings;
  row.read(settings);
  *this = from_record<Provider>(settings);
  row.read(id);
}

std::vector<Provider> all_providers(Sql& sql) {
  return sql.all<Provider>("SELECT settings, id FROM providers ORDER BY id");
}

std::optional<Provider> find_provider(Sql& sql, Id id) {
  return sql.one<Provider>("SELECT settings, id FROM providers WHERE id = $1", {id});
}

Id save_provider(Sql& sql, const Provider& provider) {
  const std::string settings = to_record(provider);
  if (provider.id == 0)
    return sql.number("INSERT INTO providers (settings) VALUES ($1) RETURNING id", {settings});
  sql.run("UPDATE providers SET settings = $2 WHERE id = $1", {provider.id, settings});
  return provider.id;
}

void remove_provider(Sql& sql, Id id) {
  sql.run("DELETE FROM providers WHERE id = $1", {id});
  revise_content(sql);
}

std::optional<User> user_known_as(Sql& sql, const std::string& issuer, const std::string& subject) {
  const auto id =
      sql.one<Id>("SELECT user_id FROM external_identities WHERE issuer = $1 AND subject = $2",
                  {issuer, subject});
  return id ? find_user(sql, *id) : std::nullopt;
}

void add_identity(Sql& sql, const std::string& issuer, const std::string& subject, Id user) {
  sql.run("INSERT INTO external_identities VALUES ($1, $2, $3)", {issuer, subject, user});
}

Strings issuers_of(Sql& sql, Id user) {
  return sql.all<std::string>(
      "SELECT issuer FROM external_identities WHERE user_id = $1 ORDER BY issuer", {user});
}

std::vector<Id> users_with_identities(Sql& sql) {
  return sql.all<Id>("SELECT user_id FROM external_identities");
}

void remove_identities(Sql& sql, Id user) {
  sql.run("DELETE FROM external_identities WHERE user_id = $1", {user});
}

std::vector<Id> holders_of(Sql& sql, const std::string& value, std::optional<IdKind> kind) {
  return sql.all<Id>(
      std::string("SELECT DISTINCT user_id FROM identifiers WHERE LOWER(value) = $1") +
          (kind ? " AND kind = $2" : ""),
      {lower_case(value), kind});
}

void add_ticket(Sql& sql, const std::string& secret, const std::string& payload, Seconds life) {
  sql.run("DELETE FROM tickets WHERE expires_at <= $1", {now()});
  sql.run("INSERT INTO tickets VALUES ($1, $2, $3)",
          {ticket_digest(secret), Moment(now() + life), payload});
}

std::optional<std::string> find_ticket(Sql& sql, const std::string& secret) {
  return sql.one<std::string>("SELECT payload FROM tickets WHERE digest = $1 AND expires_at > $2",
                              {ticket_digest(secret), now()});
}

bool spend_ticket(Sql& sql, const std::string& secret) {
  return sql.run("DELETE FROM tickets WHERE digest = $1", {ticket_digest(secret)}) == 1;
}

}  // namespace grader::server
