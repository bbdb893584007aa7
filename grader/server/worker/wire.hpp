#pragma once

// The structures of office.hpp, and a Version, as JSON. Bytes are in Base64.

#include "server/store/problems.hpp"
#include "server/worker/office.hpp"

namespace grader::server {

template <typename Value>
std::string to_wire(const Value& value);

/// Throws InputError.
template <typename Value>
Value from_wire(const std::string& text);

/// The words of a server's refusal. Empty if the text is not one.
std::string error_on_wire(const std::string& text);

}  // namespace grader::server
