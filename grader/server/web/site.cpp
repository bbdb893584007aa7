// What every request goes through: finding its route, who made it, whether they may, and the
// headers of its reply.

#include "server/web/site.hpp"

#include "server/course/credentials.hpp"
#include "server/web/api.hpp"
#include "server/web/client_api.hpp"
#include "server/web/idempotency.hpp"
#include "server/web/view.hpp"
#include "support/base/encoding.hpp"

namespace grader::server {
namespace {

const Routes& all_routes() {
  static const Routes routes = [] {
    Routes all;
    for (const auto list : {operator_routes,
                            asset_routes,
                            login_routes,
                            account_routes,
                            overview_routes,
                            problem_routes,
                            submission_routes,
                            download_routes,
                            standings_routes,
                            people_routes,
                            roster_routes,
                            gradebook_upload_routes,
                            override_routes,
                            marking_list_routes,
                            marking_page_routes,
                            reusable_comment_routes,
                            own_mark_routes,
                            team_routes,
                            publishing_routes,
                            assignment_routes,
                            gradebook_routes,
                            fix_routes,
                            rejudge_routes,
                            worker_routes,
                            api_course_routes,
                            api_submission_routes,
                            api_mark_routes,
                            api_worker_routes,
                            sso_routes,
                            connect_routes,
                            lti_routes,
                            provider_routes,
                            platform_course_routes,
                            jobe_routes,
                            judge0_routes}) {
      for (const Route& route : list()) all.push_back(route);
    }
    return all;
  }();
  return routes;
}

std::optional<Strings> parameters_in(std::string_view path, std::string_view pattern) {
  Strings parameters;
  for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
    if (!path.starts_with(pattern.substr(0, open))) return std::nullopt;
    path.remove_prefix(open);
    const std::string_view part =
        pattern.substr(open) == "{path}" ? path : path.substr(0, path.find('/'));
    parameters.push_back(percent_decoded(part));
    if (part.empty() || !is_utf8(parameters.back())) return std::nullopt;
    path.remove_prefix(part.size());
    pattern.remove_prefix(pattern.find('}') + 1);
  }
  return path == pattern ? std::optional(parameters) : std::nullopt;
}

bool only_reads(const Request& request) {
  return request.method == "GET" || request.method == "HEAD";
}

/// The execution APIs take a final slash too.
std::string_view routed_path(const Request& request) {
  const std::string_view path = request.path;
  return is_client_api(request) && path.ends_with('/') ? path.substr(0, path.size() - 1) : path;
}

const Route* route_of(const Request& request) {
  const std::string method = only_reads(request) ? "GET" : request.method;
  for (const Route& route : all_routes()) {
    if (route.method == method && parameters_in(routed_path(request), route.pattern)) return &route;
  }
  return nullptr;
}

std::string methods_for(const Request& request) {
  Strings methods;
  for (const Route& route : all_routes()) {
    if (parameters_in(routed_path(request), route.pattern) && !is_one_of(route.method, methods))
      methods.emplace_back(route.method);
  }
  return join(methods, ", ");
}

const Route& required_route(const Request& request) {
  if (const Route* route = route_of(request)) return *route;
  const std::string methods = methods_for(request);
  if (methods.empty()) throw not_found();
  throw HttpError(405, tr("this address takes only {}", methods));
}

std::string bearer_token(const Request& request) {
  const std::string header = request.header("authorization");
  return lower_case(header).starts_with("bearer ") ? std::string(trim(header.substr(7))) : "";
}

void check_client(RequestContext& context) {
  const Request& request = context.request;
  const char* name = is_for_jobe(request) ? "X-API-KEY" : "X-Auth-Token";
  const std::string token = request.header(lower_case(name));
  const bool is_on = context.site.course.database.look_up([&](Sql& sql) {
    context.user = bearer_of(sql, token.empty() ? bearer_token(request) : token, TokenKind::api);
    if (context.user && context.user->role != Role::client) context.user.reset();
    return context.user || has_role(sql, Role::client);
  });
  if (context.user) return;
  if (!is_on)
    throw HttpError(404, tr("this API is off; `grader user add NAME --role client` turns it on"));
  throw HttpError(is_for_jobe(request) ? 403 : 401, tr("{} must hold a client's token", name));
}

void check_access(RequestContext& context, const Route& route) {
  if (route.access == Access::other_site) return;
  if (route.access == Access::client) return check_client(context);
  const std::string token = bearer_token(context.request);
  if (!token.empty() || !context.session.empty()) {
    context.user = context.site.course.database.look_up([&](Sql& sql) {
      return token.empty() ? bearer_of(sql, context.session, TokenKind::session)
                           : bearer_of(sql, token, TokenKind::api);
    });
  }
  if (route.access == Access::anyone) return;
  if (!context.user) {
    throw HttpError(401, token.empty() ? tr("log in first") : tr("the token is not valid"));
  }
  if (route.access == Access::worker) {
    if (context.user->role == Role::worker) return;
    throw HttpError(403,
                    tr("this takes a worker's token, from `grader user add NAME --role worker`"));
  }
  if (context.user->role == Role::worker)
    throw HttpError(403, tr("a worker's token cannot do this"));
  if (context.user->role == Role::client)
    throw HttpError(403, tr("a client's token cannot do this"));
  if (route.access == Access::marker && !context.user->marks())
    throw HttpError(403, tr("only an instructor or an assistant may do this"));
  if (route.access == Access::instructor && !context.user->teaches())
    throw HttpError(403, tr("only an instructor may do this"));
}

/// A browser adds no bearer token by itself, so a request with a valid one is not forged.
void check_origin(RequestContext& context, const Route& route) {
  if (route.access == Access::other_site || route.access == Access::client) return;
  if (only_reads(context.request) || (context.user && !bearer_token(context.request).empty()))
    return;
  const std::string header = context.request.header("x-csrf-token");
  if (is_one_of(context.request.header("sec-fetch-site"), {"", "same-origin", "none"}) &&
      !context.session.empty() &&
      is_same_secret(header.empty() ? context.form["csrf"] : header, context.csrf_token()))
    return;
  throw HttpError(403,
                  tr("this form is out of date, or came from another site; load its page again. "
                     "Cookies must be allowed"));
}

bool is_api(const Request& request) {
  return request.path.starts_with("/api/") || request.path.starts_with("/worker/") ||
         is_client_api(request);
}

/// The current exception, as its reply. What went wrong inside goes only to the log.
HttpError current_refusal(const RequestContext& context) {
  try {
    throw;
  } catch (const HttpError& refusal) {
    return refusal;
  } catch (const TooLarge& error) {
    return {413, error.message()};
  } catch (const WorkerRejected& error) {
    return {409, error.message()};
  } catch (const InputError& error) {
    return {400, error.message()};
  } catch (const std::exception& error) {
    const auto* store = dynamic_cast<const StoreError*>(&error);
    if (store != nullptr && store->is_full()) {
      context.site.course.log.warn(store->message());
      return {507,
              tr("the server's disk is full, so nothing was saved; tell the instructor, and try "
                 "again later"),
              Seconds(60)};
    }
    if (store != nullptr && store->is_out_of_reach()) {
      context.site.course.log.warn(store->message());
      return {503, tr("the server cannot reach its database; try again shortly"), Seconds(5)};
    }
    const Route* route = route_of(context.request);
    context.site.course.log.tell(
        verbatim(route != nullptr ? route->pattern + std::string(": ") : "") + message_of(error));
    return {500, tr("the server failed; its log says why")};
  }
}

Response reply_to(const HttpError& refusal, RequestContext& context, Handler again) {
  const Request& request = context.request;
  if (refusal.status() == 401 && only_reads(request) && !is_api(request))
    return redirect("/login?next=" + percent_encoded(request.path));
  context.error = refusal.message();
  Response response;
  if (is_client_api(request)) {
    const std::string& words = context.error.en;
    response = bare_json(is_for_jobe(request) ? Json(words) : Json{{"error", words}});
  } else if (is_api(request) || request.header("accept") == "application/json") {
    response = json_reply({{"error", context.error.in(context.locale)}});
  } else {
    try {
      if (again != nullptr) response = again(context);
    } catch (const std::exception&) {
      response = {};
    }
    if (response.body.empty()) response = error_page(context, refusal.status());
  }
  response.status = refusal.status();
  if (response.status == 401) response.with("WWW-Authenticate", "Bearer");
  if (response.status == 405) response.with("Allow", methods_for(request));
  if (refusal.retry_after() > Seconds(0))
    response.with("Retry-After", std::to_string(refusal.retry_after().count()));
  return response;
}

/// A copy of a request may fail anywhere, or find nothing left to do, on what the first has
/// changed.
Response answer_once(RequestContext& context, const Route& route, Handler& again) {
  if (route.access != Access::other_site) prepare_receipt(context);
  bool is_trusted = false;
  try {
    check_origin(context, route);
    is_trusted = true;
    if (auto earlier = earlier_reply(context, is_trusted)) return std::move(*earlier);
    again = route.again;
    Response response = route.handler(context);
    if (auto earlier = earlier_reply(context, is_trusted)) return std::move(*earlier);
    keep_reply(context, response);
    return response;
  } catch (const Error&) {
    if (auto earlier = earlier_reply(context, is_trusted)) return std::move(*earlier);
    throw;
  }
}

/// Only a learning platform may put the site in a frame.
std::string allowed_frame_ancestors(Sql& sql) {
  Strings origins;
  for (const Provider& provider : all_providers(sql)) {
    if (provider.protocol == Protocol::lti) origins.push_back(origins_text(provider));
  }
  return origins.empty() ? "'none'" : join(origins, " ");
}

Response finished(Response response, const RequestContext& context) {
  for (const std::string& cookie : context.cookies) response.with("Set-Cookie", cookie);
  if (!response.has("Cache-Control")) response.with("Cache-Control", "no-store");
  if (!response.has("Content-Security-Policy")) {
    response.with("Content-Security-Policy",
                  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
                  "font-src 'self'; connect-src 'self'; form-action " +
                      context.form_targets + "; base-uri 'none'; frame-ancestors " +
                      context.frame_ancestors);
  }
  if (is_client_api(context.request)) response.with("Access-Control-Allow-Origin", "*");
  if (context.site.options.is_secure())
    response.with("Strict-Transport-Security", "max-age=31536000");
  response.with("X-Content-Type-Options", "nosniff").with("Referrer-Policy", "no-referrer");
  return response;
}

}  // namespace

Site::Site(Course& own_course, WorkerPool& own_workers, WorkerApiServer* own_worker_api,
           Publisher& own_publisher, ExecutionService& own_executions, Listener& own_listener,
           SiteOptions given)
    : course(own_course),
      workers(own_workers),
      worker_api(own_worker_api),
      publisher(own_publisher),
      executions(own_executions),
      listener(own_listener),
      options(std::move(given)),
      logins(options.limits.failed_logins),
      submissions(options.limits.per_minute, Seconds(60)),
      drafts(120, Seconds(60)),
      newcomers(2000, std::chrono::hours(1)),
      outside_logins(2000, Seconds(60)),
      platforms(course.database, providers),
      outbox(course, platforms) {}

RequestPool Site::workload_of(const Request& request) const {
  const Route* route = route_of(request);
  if (route == nullptr) return RequestPool::quick;
  if (route->workload == RequestPool::waiting && !is_for_jobe(request) &&
      !contains(request.query, "wait=true"))
    return RequestPool::clients;
  return route->workload == RequestPool::quick && !only_reads(request) ? RequestPool::writing
                                                                       : route->workload;
}

std::optional<Response> Site::admit(const Request& head, Bytes& limit) {
  RequestContext context(*this, head);
  try {
    const Route& route = required_route(head);
    check_access(context, route);
    // JSON may spell a byte in three, and a run brings its input too.
    if (route.body_limit == BodyLimit::source)
      limit = {4 * options.source_limit.count + small_body.count};
    // A student's zip may hold much that is not wanted.
    if (route.body_limit == BodyLimit::archive)
      limit = {4 * options.source_limit.count + mebibytes(12).count};
    if (route.body_limit == BodyLimit::sheet)
      limit = mebibytes(24);  // a preview sends it in base64
    if (route.body_limit == BodyLimit::execution) limit = {most_client_bytes.count * 3 / 2};
    if (route.body_limit == BodyLimit::outcome) limit = mebibytes(64);
    if (route.body_limit == BodyLimit::package) limit = options.limits.upload;
    return std::nullopt;
  } catch (const std::exception&) {
    return finished(reply_to(current_refusal(context), context, nullptr), context);
  }
}

Response Site::answer(Request& request) {
  const Clock::time_point start = Clock::now();
  RequestContext context(*this, request);
  Handler again = nullptr;
  Response response;
  try {
    if (context.is_framed() || request.path.starts_with("/lti/"))
      context.frame_ancestors = course.database.look_up(allowed_frame_ancestors);
    const Route& route = required_route(request);
    context.parameters = *parameters_in(routed_path(request), route.pattern);
    check_access(context, route);
    context.query = Form::of_query(request.query);
    if (!is_api(request)) context.form = Form::of_body(request);
    context.needs_user = route.access != Access::anyone;
    response = answer_once(context, route, again);
  } catch (const std::exception&) {
    response = reply_to(current_refusal(context), context, again);
  }
  requests.add(response.status, std::chrono::duration_cast<Duration>(Clock::now() - start));
  return finished(std::move(response), context);
}

Response Site::refuse(const Request& request, const HttpError& refusal) {
  RequestContext context(*this, request);
  requests.add(refusal.status(), {});
  return finished(reply_to(refusal, context, nullptr), context);
}

std::string route_listing(bool as_json) {
  std::string text;
  Json list = Json::array();
  for (const Route& route : all_routes()) {
    const char* access = enum_name(route.access);
    text += fmt::format("{:<5} {:<48} {}\n", route.method, route.pattern, access);
    list.push_back({{"method", route.method}, {"path", route.pattern}, {"access", access}});
  }
  return as_json ? document({{"routes", list}}) : text;
}

}  // namespace grader::server
