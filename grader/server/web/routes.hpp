#pragma once

#include "server/web/call.hpp"

namespace grader::server {

enum class Access { anyone, member, instructor, worker };

/// How large a body may be.
enum class Load { small, source, sheet, findings, package };

/// A handler may throw a Refusal, or InputError for status 400.
using Handler = Response (*)(Call&);

struct Route {
  const char* method;
  const char* pattern;  ///< `{name}` stands for one segment, and a last `{path}` for all the rest
  Access access;
  Handler handler;
  Handler again = nullptr;  ///< shows the form again, with what was wrong
  Lane lane = Lane::quick;  ///< but a change is never quick
  Load load = Load::small;
};
using Routes = std::vector<Route>;

// Pages that other files' forms return to.
Response show_people(Call& call);
Response show_gradebook(Call& call);

Routes operator_routes();
Routes asset_routes();
Routes entrance_routes();
Routes account_routes();
Routes overview_routes();
Routes problem_routes();
Routes submission_routes();
Routes standings_routes();
Routes people_routes();
Routes roster_routes();
Routes filling_routes();
Routes marking_routes();
Routes publishing_routes();
Routes scheduling_routes();
Routes gradebook_routes();
Routes rejudge_routes();
Routes worker_routes();
Routes api_course_routes();
Routes api_submission_routes();
Routes api_worker_routes();

}  // namespace grader::server
