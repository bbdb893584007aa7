#pragma once

// Forms that two people may have open at once. Each field `NAME` comes with `was-NAME`, what it
// held when the page was made, so that only what was changed is saved.

#include "server/web/view.hpp"

namespace grader::server {

/// Sets `name` and `was_` and that name. If the form is being shown again, what was typed stays.
void describe_field(const RequestContext& context, const std::string& field,
                    const std::string& stored, const std::string& name, Fields& fields);

/// What was typed in a field, if that is a change. If someone else has changed it too, that
/// goes to `conflicts`.
std::optional<std::string> change_in(const RequestContext& context, const std::string& field,
                                     const std::string& stored, Message& conflicts);

/// How a checkbox was set, if that is a change. Its `was-` field is empty unless it was ticked.
std::optional<bool> tick_in(const RequestContext& context, const std::string& field);

/// Throws a HttpError if there are any.
void refuse_conflicts(RequestContext& context, const Message& conflicts);

}  // namespace grader::server
