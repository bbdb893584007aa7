#pragma once

#include "server/web/request_context.hpp"

namespace grader::server {

/// Starts a new session, with a token that nobody has had before.
void sign_in(RequestContext& context, Sql& sql, Id user);

/// Of the form's `password`, which `confirmation` must repeat if the form has one. Throws
/// InputError.
std::string hash_of_new_password(const RequestContext& context);

}  // namespace grader::server
