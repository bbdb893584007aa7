#pragma once

#include "server/web/request_context.hpp"
#include "support/base/record_names.hpp"

namespace grader::server {

enum class Access {
  anyone,
  other_site,  ///< anyone too, but it uses no session, so another site's form may lead there
  member,
  marker,
  instructor,
  worker,
  client,
};

inline NameTable<Access> name_table(Access) {
  using enum Access;
  return {{anyone, "anyone"}, {other_site, "other_site"}, {member, "member"},
          {marker, "marker"}, {instructor, "instructor"}, {worker, "worker"},
          {client, "client"}};
}

/// How large a body may be.
enum class BodyLimit { small, source, archive, sheet, outcome, package, execution };

/// A handler may throw a HttpError, or InputError for status 400.
using Handler = Response (*)(RequestContext&);

struct Route {
  const char* method;
  const char* pattern;  ///< `{name}` stands for one segment, and a last `{path}` for all the rest
  Access access;
  Handler handler;
  Handler again = nullptr;                    ///< shows the form again, with what was wrong
  RequestPool workload = RequestPool::quick;  ///< but a change is never quick
  BodyLimit body_limit = BodyLimit::small;
};
using Routes = std::vector<Route>;

// Pages that other files' forms return to.
Response show_people(RequestContext& context);
Response show_gradebook(RequestContext& context);
Response show_marking(RequestContext& context);

Routes operator_routes();
Routes asset_routes();
Routes login_routes();
Routes account_routes();
Routes overview_routes();
Routes problem_routes();
Routes submission_routes();
Routes download_routes();
Routes standings_routes();
Routes people_routes();
Routes roster_routes();
Routes gradebook_upload_routes();
Routes override_routes();
Routes marking_list_routes();
Routes marking_page_routes();
Routes reusable_comment_routes();
Routes own_mark_routes();
Routes team_routes();
Routes publishing_routes();
Routes assignment_routes();
Routes gradebook_routes();
Routes fix_routes();
Routes rejudge_routes();
Routes worker_routes();
Routes api_course_routes();
Routes api_submission_routes();
Routes api_mark_routes();
Routes api_worker_routes();
Routes sso_routes();
Routes connect_routes();
Routes lti_routes();
Routes provider_routes();
Routes platform_course_routes();
Routes jobe_routes();
Routes judge0_routes();

}  // namespace grader::server
