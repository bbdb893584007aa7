#pragma once

// The structures of worker_api.hpp, and a ProblemVersion, as records.

#include "server/store/problems.hpp"
#include "server/worker/worker_api.hpp"

namespace grader::server {

template <typename Value>
std::string to_wire(const Value& value);

/// Throws InputError.
template <typename Value>
Value from_wire(const std::string& text);

/// The words of a server's refusal. Empty if the text is not one.
std::string error_on_wire(const std::string& text);

}  // namespace grader::server
