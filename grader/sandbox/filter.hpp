#pragma once

#include <string>

#include "sandbox/protocol.hpp"

namespace grader {

/// What a run is trusted with.
enum class Policy {
  program,   ///< a submission, generator or reference: it may write files only with namespaces
  reader,    ///< a program that may write none, where Landlock or the mode can see to that
  writer,    ///< a program that may write files in every mode
  compiler,  ///< a trusted tool on untrusted input: it may always start processes and write files
  project,   ///< a program that may start processes, write files, and run the files that it wrote
};

/// Whether a run may create files in its working folder.
bool may_write(SandboxMode mode, Policy policy);

/// The seccomp instructions for `policy`, in which own_pid_placeholder stands for the process id.
/// A call that is not listed fails with ENOSYS, so that a newer C library falls back to an older
/// call. A call through another architecture's entry point kills the process.
Filters compile_filters(SandboxMode mode, Policy policy);

}  // namespace grader
