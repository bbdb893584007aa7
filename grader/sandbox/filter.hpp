#pragma once

#include <string>

#include "sandbox/protocol.hpp"

namespace grader {

/// What a run is trusted with.
enum class Policy {
  program,   ///< a submission, generator or reference
  compiler,  ///< a trusted tool on untrusted input: it may always start processes and write files
};

/// The seccomp instructions for `policy`, in which own_pid_placeholder stands for the process id.
/// A call that is not listed fails with ENOSYS, so that a newer C library falls back to an older
/// call. A call through another architecture's entry point kills the process.
Filters compile_filters(SandboxMode mode, Policy policy);

}  // namespace grader
