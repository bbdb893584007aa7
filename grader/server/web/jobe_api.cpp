// Jobe's routes, which Moodle's CodeRunner calls.

#include "server/clients/jobe.hpp"
#include "server/course/credentials.hpp"
#include "server/course/sent_files.hpp"
#include "server/web/client_api.hpp"

namespace grader::server {
namespace {

Response jobe_languages(RequestContext& context) {
  return bare_json(jobe::languages(context.site.executions));
}

std::optional<std::string> support_file(RequestContext& context, const std::string& id) {
  if (!jobe::is_file_id(id)) return std::nullopt;
  return context.site.course.database.look_up(
      [&](Sql& sql) { return client_file(sql, context.user->id, id); });
}

Response check_support_file(RequestContext& context) {
  return {support_file(context, context.parameters[0]) ? 204 : 404};
}

Response put_support_file(RequestContext& context) {
  const std::string& id = context.parameters[0];
  if (!jobe::is_file_id(id))
    throw InputError(verbatim("put: a file id has 8 to 200 letters and digits"));
  const Json body = parse_object(context.request.body);
  if (!member_of(body, "file_contents").is_string())
    throw InputError(verbatim("put: missing file_contents parameter"));
  const std::optional<std::string> content = from_base64(text_at(body, "file_contents"));
  if (!content)
    throw InputError(verbatim("put: contents of file " + id + " are not valid base-64"));
  check_source_size({std::ssize(*content)}, most_client_bytes);
  const Bytes room = context.site.executions.limits().storage;
  context.write([&](Sql& sql) { put_client_file(sql, context.user->id, id, *content, room); },
                Durability::relaxed);
  return {204};
}

/// The result goes only into this reply, so nothing is kept.
Response jobe_run(RequestContext& context) {
  constexpr Seconds longest_wait(30);
  ExecutionService& service = context.site.executions;
  const Id client = context.user->id;
  jobe::Run run = jobe::read_run(parse_object(context.request.body, 10'000), service,
                                 std::bind_front(support_file, std::ref(context)));
  std::optional<ExecutionResult> result;
  try {
    const std::string token = service.start(client, {{std::move(run.execution)}}).front();
    if (const auto record = service.await(client, token, longest_wait)) {
      if (record->finished) result = from_record<ExecutionResult>(record->result);
      context.write([&](Sql& sql) { remove_execution(sql, record->id); }, Durability::fleeting,
                    Locking::rows);
    }
  } catch (const OverQuota& refusal) {
    if (refusal.status() == 429) throw;
  }
  return bare_json(jobe::result_json(result, run.longest_output));
}

}  // namespace

Routes jobe_routes() {
  using enum RequestPool;
  constexpr Access client = Access::client;
  return {{"GET", "/jobe/index.php/restapi/languages", client, jobe_languages, nullptr, clients},
          {"POST", "/jobe/index.php/restapi/runs", client, jobe_run, nullptr, waiting,
           BodyLimit::execution},
          {"GET", "/jobe/index.php/restapi/files/{id}", client, check_support_file},
          {"PUT", "/jobe/index.php/restapi/files/{id}", client, put_support_file, nullptr, clients,
           BodyLimit::execution},
          {"OPTIONS", "/jobe/{path}", Access::other_site, allow_other_sites}};
}

}  // namespace grader::server
