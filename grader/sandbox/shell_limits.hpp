#pragma once

#include "sandbox/protocol.hpp"
#include "support/base/message.hpp"

namespace grader {

/// Runs inherit the hard limits of the shell that started the grader. This says which of those on
/// address space could fail a program.
std::vector<Message> address_space_warnings();

/// For the key of a remembered run: `limits`, and the inherited ones that can change its ending.
std::string limits_key(const RunLimits& limits);

}  // namespace grader
