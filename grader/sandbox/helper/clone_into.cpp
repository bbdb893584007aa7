#include "sandbox/helper/clone_into.hpp"

#include <linux/sched.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstdint>

namespace grader::helper {

#ifdef __x86_64__

// The C library has no wrapper for clone3, and a child on a new stack cannot return into C++.
pid_t vfork_into_cgroup(int folder, int (*run)(void*), void* argument, std::span<char> stack) {
  clone_args arguments{};
  arguments.flags = CLONE_VM | CLONE_VFORK | CLONE_INTO_CGROUP;
  arguments.exit_signal = SIGCHLD;
  arguments.stack = reinterpret_cast<std::uintptr_t>(stack.data());
  arguments.stack_size = stack.size();
  arguments.cgroup = static_cast<std::uint64_t>(folder);
  long result = SYS_clone3;
  asm volatile(
      "syscall\n\t"
      "test %%rax, %%rax\n\t"
      "jnz 1f\n\t"
      "mov %%rbx, %%rdi\n\t"
      "call *%%rdx\n\t"
      "mov %%eax, %%edi\n\t"
      "mov %[exit], %%eax\n\t"
      "syscall\n"
      "1:"
      : "+a"(result)
      : "D"(&arguments), "S"(sizeof arguments), "d"(run), "b"(argument), [exit] "i"(SYS_exit)
      : "rcx", "r11", "cc", "memory");
  return result < 0 ? -1 : static_cast<pid_t>(result);
}

#else

pid_t vfork_into_cgroup(int, int (*)(void*), void*, std::span<char>) {
  return -1;
}

#endif

}  // namespace grader::helper
