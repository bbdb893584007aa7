#pragma once

// What the two execution APIs share on the way in and out.

#include "server/course/outside_json.hpp"
#include "server/web/routes.hpp"

namespace grader::server {

inline bool is_for_jobe(const Request& request) {
  return request.path.starts_with("/jobe/");
}

inline bool is_client_api(const Request& request) {
  return is_for_jobe(request) || request.path.starts_with("/judge0/");
}

inline Response bare_json(const Json& value, int status = 200) {
  return {status, "application/json", json_text(value)};
}

/// Lets a page of any site ask. A browser adds no token by itself.
inline Response allow_other_sites(RequestContext& /*context*/) {
  return Response{204}
      .with("Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, DELETE")
      .with("Access-Control-Allow-Headers", "*")
      .with("Access-Control-Max-Age", "86400");
}

}  // namespace grader::server
