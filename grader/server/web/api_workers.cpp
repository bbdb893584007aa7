// What workers ask of a server. The structures are in worker/worker_api.hpp.

#include "server/web/routes.hpp"
#include "server/worker/wire.hpp"

namespace grader::server {
namespace {

WorkerApiServer& worker_api_of(const RequestContext& context) {
  if (context.site.worker_api != nullptr) return *context.site.worker_api;
  throw WorkerRejected(tr("it was started without --broker"));
}

template <typename Value>
Response wire_reply(const Value& value) {
  return {200, "application/json", to_wire(value)};
}

Response worker_check_in(RequestContext& context) {
  WorkerApiServer& worker_api = worker_api_of(context);
  return wire_reply(
      worker_api.check_in_as(from_wire<CheckInRequest>(context.request.body), context.user->id));
}

template <typename Question, JobReply (WorkerApiServer::*reply)(const Question&)>
Response worker_asks(RequestContext& context) {
  WorkerApiServer& worker_api = worker_api_of(context);
  return wire_reply((worker_api.*reply)(from_wire<Question>(context.request.body)));
}

Response worker_version(RequestContext& context) {
  worker_api_of(context);
  const auto version =
      context.read([&](Sql& sql) { return find_version(sql, context.parameters[0]); });
  if (!version) throw not_found();
  return wire_reply(*version);
}

/// It is empty past the file's end.
Response worker_piece(RequestContext& context) {
  worker_api_of(context);
  const std::int64_t part = context.parameters[1] == "0" ? 0 : context.id(1);
  auto piece =
      context.read([&](Sql& sql) { return stored_piece(sql, context.parameters[0], part); });
  if (!piece && part == 0) throw not_found();
  return {200, "application/octet-stream", std::move(piece).value_or("")};
}

}  // namespace

Routes api_worker_routes() {
  const auto route = [](const char* method, const char* path, Handler handler,
                        BodyLimit body_limit = {}) {
    return Route{method, path, Access::worker, handler, nullptr, RequestPool::workers, body_limit};
  };
  return {
      route("POST", "/worker/v1/check-in", worker_check_in),
      route("POST", "/worker/v1/start", worker_asks<StartRequest, &WorkerApiServer::start>),
      route("POST", "/worker/v1/pulse", worker_asks<Heartbeat, &WorkerApiServer::heartbeat>,
            BodyLimit::outcome),
      route("POST", "/worker/v1/finish", worker_asks<FinishRequest, &WorkerApiServer::finish>,
            BodyLimit::outcome),
      route("POST", "/worker/v1/release", worker_asks<AttemptTicket, &WorkerApiServer::release>),
      route("GET", "/worker/v1/versions/{digest}", worker_version),
      route("GET", "/worker/v1/files/{digest}/{part}", worker_piece)};
}

}  // namespace grader::server
