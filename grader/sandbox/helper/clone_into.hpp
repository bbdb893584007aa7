#pragma once

#include <sys/types.h>

#include <span>

namespace grader::helper {

/// Like `clone` with CLONE_VM and CLONE_VFORK, but the child starts inside the version 2 cgroup
/// `folder`. Moving a process there afterwards waits milliseconds for a lock over the whole
/// machine. Returns -1 where the kernel, a container or the architecture does not allow it.
pid_t vfork_into_cgroup(int folder, int (*run)(void*), void* argument, std::span<char> stack);

}  // namespace grader::helper
