#pragma once

// What is remembered for one browser between two steps of a login. The ticket's name goes into an
// address, and the rest of its secret into a cookie, so that no other browser can use it.

#include "server/web/request_context.hpp"

namespace grader::server {

/// Returns its name. `kind` keeps one step's ticket from serving another.
std::string issue_ticket(RequestContext& context, const std::string& kind,
                         const std::string& payload);

/// Empty unless this browser holds it.
std::optional<std::string> held_ticket(RequestContext& context, const std::string& kind,
                                       const std::string& name);

/// A frame and a window do not share their cookies. The frame's page posts this to the window.
std::string key_of_ticket(const RequestContext& context, const std::string& name);

/// Throws a HttpError unless the form comes from this site's own page.
void adopt_ticket(RequestContext& context, const std::string& name, const std::string& key);

/// Like `held_ticket`, and it works only once.
std::optional<std::string> take_ticket(RequestContext& context, const std::string& kind,
                                       const std::string& name);

}  // namespace grader::server
