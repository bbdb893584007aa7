#pragma once

// Installing seccomp filters, among them one that holds a few system calls until the helper has
// looked at them.

#include "sandbox/helper/broker.hpp"
#include "sandbox/protocol.hpp"
#include "support/base/fd.hpp"

namespace grader::helper {

/// Puts the calling process under `instructions`, if there are any, with its own id in place of
/// own_pid_placeholder. Allocates nothing, and returns false with errno set on failure.
bool install_filter(std::string& instructions);

enum class Listened { large_mappings, large_mappings_and_opens };

/// Puts the calling process and its descendants under the filter, and returns the descriptor on
/// which their calls arrive: none before Linux 5.9, or if something outside already listens.
/// Allocates nothing.
Fd listen_to(Listened calls);

/// Answers one waiting call. A mapping is noted in `usage` and let through; an open goes to
/// `broker`.
void answer_call(int listener, const Broker* broker, Usage& usage);

}  // namespace grader::helper
