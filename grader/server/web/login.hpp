#pragma once

#include "server/web/view.hpp"

namespace grader::server {

/// `wanted` if it is a path of this site, and else the front page. A browser reads `//` and `/\` as
/// the start of another.
std::string local_path(const std::string& wanted);

HttpError spent_link();

/// A `provider` and a `link` for each provider of single sign-on.
std::vector<Fields> sign_on_links(RequestContext& context, const std::string& next);

/// Starts a new session, with a token that nobody has had before.
void sign_in(RequestContext& context, Sql& sql, Id user);

/// Of the form's `password`, which `confirmation` must repeat if the form has one. Throws
/// InputError.
std::string hash_of_new_password(const RequestContext& context);

}  // namespace grader::server
