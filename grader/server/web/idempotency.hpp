#pragma once

// Makes every change safe to send twice. A form carries a random `once`, and a call of the API may
// carry an `Idempotency-Key`. The same request with the same key gets the first reply again.

#include "server/web/request_context.hpp"

namespace grader::server {

/// Gives the request its receipt, if it carries a key. It must have its user and its form.
void prepare_receipt(RequestContext& context);

/// The reply to an earlier copy of the request, with its cookies, if that made its change. Without
/// `is_trusted`, only for a browser that already holds the session that the reply began.
std::optional<Response> earlier_reply(RequestContext& context, bool is_trusted);

/// Keeps the reply to a request that may have changed something.
void keep_reply(RequestContext& context, const Response& response);

}  // namespace grader::server
