// Judge0's routes.

#include "server/clients/judge0.hpp"
#include "server/web/client_api.hpp"
#include "support/base/display.hpp"

namespace grader::server {
namespace {

bool wants_base64(const RequestContext& context) {
  return context.query["base64_encoded"] == "true";
}

/// Judge0 takes a form as well as JSON.
Json attributes_sent(const Request& request) {
  if (trim(request.body).starts_with('{')) return parse_object(request.body, 10'000);
  const Form form = Form::of_body(request);
  Json given = Json::object();
  for (const Form::Field& field : form.fields()) given[field.name] = field.value;
  return given.empty() ? parse_object(request.body) : given;
}

std::optional<ExecutionRecord> own_execution(RequestContext& context, const std::string& token) {
  if (printable_line(token) != token) return std::nullopt;
  return context.site.course.database.look_up(
      [&](Sql& sql) { return find_execution(sql, context.user->id, token); });
}

ExecutionRecord execution_at(RequestContext& context) {
  if (auto record = own_execution(context, context.parameters[0])) return std::move(*record);
  throw HttpError(404, tr("there is no such submission"));
}

Response create_execution(RequestContext& context) {
  constexpr Seconds longest_wait(60);
  ExecutionService& service = context.site.executions;
  const Strings fields = judge0::fields_in(context.query["fields"]);
  Json faults;
  auto order = judge0::read_submission(attributes_sent(context.request), wants_base64(context),
                                       service, faults);
  if (!order) return bare_json(faults, 422);
  const std::string token = service.start(context.user->id, {std::move(*order)}).front();
  const auto record = context.query["wait"] == "true"
                          ? service.await(context.user->id, token, longest_wait)
                          : std::nullopt;
  if (!record) return bare_json({{"token", token}}, 201);
  try {
    Json shown = judge0::submission_json(*record, fields, wants_base64(context));
    if (!record->finished) shown["token"] = token;
    return bare_json(shown, 201);
  } catch (const judge0::NotText& error) {
    return bare_json({{"token", token}, {"error", error.message().en}}, 201);
  }
}

void check_batch_size(std::size_t size) {
  if (size == 0) throw InputError(verbatim("there should be at least one submission in a batch"));
  if (size <= judge0::largest_batch) return;
  throw InputError(
      verbatim(fmt::format("number of submissions in a batch should be less than or equal to {}",
                           judge0::largest_batch)));
}

Response create_batch(RequestContext& context) {
  const Json body = parse_object(context.request.body, 10'000);
  const Json& given = member_of(body, "submissions");
  check_batch_size(given.is_array() ? given.size() : 0);
  std::vector<ExecutionOrder> orders;
  Json replies = Json::array();
  for (const Json& one : given) {
    Json& faults = replies.emplace_back();
    if (auto order =
            judge0::read_submission(one, wants_base64(context), context.site.executions, faults))
      orders.push_back(std::move(*order));
  }
  if (orders.empty()) return bare_json(replies, 422);
  const Strings tokens = context.site.executions.start(context.user->id, orders);
  auto token = tokens.begin();
  for (Json& reply : replies) {
    if (reply.is_null()) reply["token"] = *token++;
  }
  return bare_json(replies, 201);
}

Response show_execution(RequestContext& context) {
  return bare_json(judge0::submission_json(
      execution_at(context), judge0::fields_in(context.query["fields"]), wants_base64(context)));
}

Response show_batch(RequestContext& context) {
  const std::string header = context.request.header("tokens");
  const Strings tokens = split_at(header.empty() ? context.query["tokens"] : header, ',');
  check_batch_size(tokens.size());
  const Strings fields = judge0::fields_in(context.query["fields"]);
  const auto shown = [&](const std::string& token) {
    const auto record = own_execution(context, std::string(trim(token)));
    return record ? judge0::submission_json(*record, fields, wants_base64(context)) : Json();
  };
  return bare_json({{"submissions", array_of(tokens, shown)}});
}

/// In Judge0 it takes a second secret, which `/authorize` checks, since a page may give a client's
/// token to all its visitors.
Response refuse_listing(RequestContext& /*context*/) {
  throw HttpError(403, verbatim("authorizing and listing submissions are not supported"));
}

Response delete_execution(RequestContext& context) {
  const ExecutionRecord record = execution_at(context);
  const Json shown =
      judge0::submission_json(record, judge0::fields_in(context.query["fields"]), true);
  if (!record.finished) {
    throw InputError(verbatim(std::string("submission cannot be deleted because its status is ") +
                              (record.is_running ? "2 (Processing)" : "1 (In Queue)")));
  }
  context.write([&](Sql& sql) { remove_execution(sql, record.id); }, Durability::full,
                Locking::rows);
  return bare_json(shown);
}

Json language_json(RequestContext& context, const judge0::KnownLanguage& language, int id) {
  const std::string& own = language.own_id;
  return {{"id", id},
          {"name", replace_all(language.name, "{}",
                               own.empty() ? "" : context.site.executions.version_of(own))}};
}

Response list_languages(RequestContext& context) {
  const bool wants_all = contains(context.request.path, "/all");
  Json list = Json::array();
  for (const judge0::KnownLanguage& language : judge0::known_languages()) {
    if (!context.site.executions.offers(language.own_id)) continue;
    for (const int id : language.ids) {
      Json& item = list.emplace_back(language_json(context, language, id));
      if (wants_all) item["is_archived"] = false;
    }
  }
  return bare_json(list);
}

Response show_language(RequestContext& context) {
  const judge0::KnownLanguage* language = judge0::language_with(context.parameters[0]);
  if (language == nullptr || !context.site.executions.offers(language->own_id))
    throw HttpError(404, verbatim("language with id " + shorten(context.parameters[0], 40) +
                                  " is not supported"));
  Json fields = language_json(context, *language, std::stoi(context.parameters[0]));
  fields.update({{"is_archived", false},
                 {"source_file", or_null(language->source_file)},
                 {"compile_cmd", nullptr},
                 {"run_cmd", nullptr}});
  return bare_json(fields);
}

Response show_queue(RequestContext& context) {
  const auto [seats, busy] = context.site.workers.load();
  const std::int64_t size =
      context.read([](Sql& sql) { return count_jobs(sql, JobKind::execute); });
  return bare_json(Json::array({{{"queue", "default"},
                                 {"size", size},
                                 {"available", seats},
                                 {"idle", seats - busy},
                                 {"working", busy},
                                 {"paused", 0},
                                 {"failed", 0}}}));
}

/// Clients choose their language ids by it.
constexpr const char* judge0_release = "1.13.1";

Response refuse_by_name(RequestContext& context) {
  throw HttpError(404, verbatim("/" + shorten(context.parameters[0], 100) + " is not supported"));
}

}  // namespace

Routes judge0_routes() {
  using enum RequestPool;
  constexpr Access client = Access::client;
  const Handler nothing = [](RequestContext& /*context*/) { return Response{200}; };
  return {{"POST", "/judge0/submissions", client, create_execution, nullptr, waiting,
           BodyLimit::execution},
          {"GET", "/judge0/submissions", client, refuse_listing},
          {"POST", "/judge0/submissions/batch", client, create_batch, nullptr, clients,
           BodyLimit::execution},
          {"GET", "/judge0/submissions/batch", client, show_batch, nullptr, clients},
          {"GET", "/judge0/submissions/{token}", client, show_execution, nullptr, clients},
          {"DELETE", "/judge0/submissions/{token}", client, delete_execution, nullptr, clients},
          {"GET", "/judge0/languages", client, list_languages, nullptr, clients},
          {"GET", "/judge0/languages/all", client, list_languages, nullptr, clients},
          {"GET", "/judge0/languages/{id}", client, show_language, nullptr, clients},
          {"GET", "/judge0/statuses", client,
           [](RequestContext& /*context*/) { return bare_json(judge0::statuses()); }},
          {"GET", "/judge0/config_info", client,
           [](RequestContext& context) {
             return bare_json(judge0::configuration(context.site.executions));
           }},
          {"GET", "/judge0/about", client,
           [](RequestContext& context) {
             return bare_json({{"version", judge0_release},
                               {"homepage", context.absolute("/")},
                               {"source_code", ""},
                               {"maintainer", ""}});
           }},
          {"GET", "/judge0/version", client,
           [](RequestContext& /*context*/) { return Response{200, plain_type, judge0_release}; }},
          {"GET", "/judge0/workers", client, show_queue, nullptr, clients},
          {"POST", "/judge0/authenticate", client, nothing},
          {"POST", "/judge0/authorize", client, refuse_listing},
          {"GET", "/judge0/{path}", client, refuse_by_name},
          {"OPTIONS", "/judge0/{path}", Access::other_site, allow_other_sites}};
}

}  // namespace grader::server
