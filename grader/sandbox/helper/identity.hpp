#pragma once

#include <sys/types.h>

#include <optional>

namespace grader::helper {

/// An id, for both user and group, that no account has. Empty unless this process has the powers
/// to give it to a child, and then to stop that child and clean up after it.
std::optional<uid_t> unused_id();

/// Moves this process into new mount, network, IPC and UTS namespaces, inside a new user namespace
/// if it lacks the power otherwise. `run_as` stays usable. Returns whether it made a user
/// namespace.
bool enter_namespaces(std::optional<uid_t> run_as);

/// Becomes `run_as`, if any, and gives up every capability for good. Allocates nothing, and returns
/// false with errno set on failure.
bool drop_powers(std::optional<uid_t> run_as);

}  // namespace grader::helper
