#pragma once

#include "server/clients/execution_service.hpp"
#include "server/dispatch/worker_api_server.hpp"
#include "server/http/listener.hpp"
#include "server/http/throttle.hpp"
#include "server/lti/outbox.hpp"
#include "server/publishing/publisher.hpp"
#include "server/web/login_guard.hpp"
#include "server/web/metrics.hpp"
#include "server/web/row_html_cache.hpp"

namespace grader::server {

struct SiteOptions {
  ServerLimits limits;
  Bytes source_limit;
  std::string url;    ///< what users type, without a final slash; empty unless there is a proxy
  Encoding encoding;  ///< for an upload whose form names none

  bool is_secure() const { return url.starts_with("https://"); }
};

/// The pages and the API.
class Site : public Application {
 public:
  Site(Course& own_course, WorkerPool& own_workers, WorkerApiServer* own_worker_api,
       Publisher& own_publisher, ExecutionService& own_executions, Listener& own_listener,
       SiteOptions given);

  RequestPool workload_of(const Request& request) const override;
  std::optional<Response> admit(const Request& head, Bytes& limit) override;
  Response answer(Request& request) override;
  Response refuse(const Request& request, const HttpError& refusal) override;

  Course& course;
  WorkerPool& workers;
  WorkerApiServer* worker_api;  ///< null without a broker
  Publisher& publisher;
  ExecutionService& executions;
  Listener& listener;
  const SiteOptions options;
  LoginGuard logins;
  Throttle submissions;  ///< and runs, by user
  Throttle drafts;
  Throttle newcomers;       ///< by address
  Throttle outside_logins;  ///< likewise
  RequestCounts requests;
  RowHtmlCache rows;
  ProviderClient providers;
  lti::Services platforms;
  lti::Outbox outbox;
};

/// A line for each route: its method, its path, and who may use it.
std::string route_listing(bool as_json);

}  // namespace grader::server
