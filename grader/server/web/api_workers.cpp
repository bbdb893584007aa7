// What workers ask of a server. The structures are in worker/office.hpp.

#include "server/web/routes.hpp"
#include "server/worker/wire.hpp"

namespace grader::server {
namespace {

FrontOffice& office_of(const Call& call) {
  if (call.site.office != nullptr) return *call.site.office;
  throw Dismissed(tr("it was started without --broker", "--broker 없이 시작된 서버입니다"));
}

template <typename Value>
Response wire_reply(const Value& value) {
  return {200, "application/json", to_wire(value)};
}

Response worker_check_in(Call& call) {
  FrontOffice& office = office_of(call);
  return wire_reply(office.check_in_as(from_wire<CheckIn>(call.request.body), call.user->id));
}

template <typename Question, Answer (FrontOffice::*answer)(const Question&)>
Response worker_asks(Call& call) {
  FrontOffice& office = office_of(call);
  return wire_reply((office.*answer)(from_wire<Question>(call.request.body)));
}

Response worker_version(Call& call) {
  office_of(call);
  const auto version = call.read([&](Sql& sql) { return find_version(sql, call.parameters[0]); });
  if (!version) throw not_found();
  return wire_reply(*version);
}

/// It is empty past the file's end.
Response worker_piece(Call& call) {
  office_of(call);
  const std::int64_t part = call.parameters[1] == "0" ? 0 : call.id(1);
  auto piece = call.read([&](Sql& sql) { return stored_piece(sql, call.parameters[0], part); });
  if (!piece && part == 0) throw not_found();
  return {200, "application/octet-stream", std::move(piece).value_or("")};
}

}  // namespace

Routes api_worker_routes() {
  const auto route = [](const char* method, const char* path, Handler handler, Load load = {}) {
    return Route{method, path, Access::worker, handler, nullptr, Lane::working, load};
  };
  return {
      route("POST", "/worker/v1/check-in", worker_check_in),
      route("POST", "/worker/v1/start", worker_asks<Bid, &FrontOffice::start>),
      route("POST", "/worker/v1/pulse", worker_asks<Pulse, &FrontOffice::pulse>, Load::findings),
      route("POST", "/worker/v1/finish", worker_asks<Report, &FrontOffice::finish>, Load::findings),
      route("POST", "/worker/v1/release", worker_asks<Ticket, &FrontOffice::release>),
      route("GET", "/worker/v1/versions/{digest}", worker_version),
      route("GET", "/worker/v1/files/{digest}/{part}", worker_piece)};
}

}  // namespace grader::server
