#include "sandbox/filter.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <csignal>
#include <memory>
#include <set>

#include "support/base/blob.hpp"
#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

/// Calls that reach only the caller itself, or files that Landlock and the mounts already govern.
constexpr const char* harmless_calls = R"(
  read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range
  dup dup2 dup3 pipe pipe2 sendfile copy_file_range ftruncate fadvise64 fsync fdatasync
  stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
  getdents getdents64 getcwd chdir fchdir umask
  poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
  epoll_pwait2 eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime
  sendto recvfrom shutdown getsockname getpeername
  brk munmap mremap mprotect madvise msync mincore membarrier
  futex set_robust_list set_tid_address rseq arch_prctl restart_syscall
  rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
  pause alarm setitimer getitimer timer_create timer_settime timer_gettime timer_delete
  nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
  getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp
  getrlimit setrlimit getrusage getpriority getrandom getcpu sysinfo uname capget
  sched_yield sched_getaffinity sched_getparam sched_getscheduler
  sched_get_priority_min sched_get_priority_max
  execve execveat wait4 waitid exit exit_group)";

/// Without Landlock or a private root, nothing but a file's mode would stand in the way of these.
constexpr const char* naming_calls =
    "creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 symlink symlinkat link "
    "linkat";

/// Landlock does not govern a file's metadata or locks. Compilers are told that these worked.
constexpr const char* metadata_calls =
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat flock";

/// Refused with EPERM rather than ENOSYS, only so that a program's own message makes sense.
constexpr const char* forbidden_calls =
    "socket connect bind ptrace mount umount2 chroot unshare setns setuid setgid truncate";

/// What the helper needs, between runs and up to their exec, beyond what a program may do.
constexpr const char* helper_calls = R"(
  sendmsg recvmsg memfd_create fchmod fchmodat fchownat mount clone3 setgroups setresuid setresgid
  capset landlock_create_ruleset landlock_add_rule landlock_restrict_self seccomp)";

/// An `int` argument, of which the kernel ignores the upper half.
scmp_arg_cmp equal(unsigned argument, std::uint64_t value, std::uint64_t mask = 0xffffffff) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

/// Instructions that decide nothing. On installing a filter the kernel interprets it for every call
/// number, to cache those that are always allowed, and that takes longer than a short run. It gives
/// a number up on seeing anything else loaded, so only `read` and `write` are left to be cached.
std::string quick_installation_prefix() {
  const sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_write, 1, 0),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, instruction_pointer)),
  };
  return {reinterpret_cast<const char*>(code), sizeof code};
}

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    require(context_
                ? seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS)
                : -ENOMEM);
  }

  /// A call that this architecture lacks is skipped, and so is one that is settled for every
  /// argument already.
  void add(std::uint32_t action, const char* calls, std::initializer_list<scmp_arg_cmp> when = {}) {
    for (const std::string& name : split_words(calls)) {
      const int number = seccomp_syscall_resolve_name(name.c_str());
      if (number < 0 || settled_.contains(number)) continue;
      if (when.size() == 0) settled_.insert(number);
      require(seccomp_rule_add_array(context_.get(), action, number,
                                     static_cast<unsigned>(when.size()), when.begin()));
    }
  }

  void allow(const char* calls, std::initializer_list<scmp_arg_cmp> when = {}) {
    add(SCMP_ACT_ALLOW, calls, when);
  }

  void allow_any_of(const char* call, unsigned argument,
                    std::initializer_list<std::uint64_t> values) {
    for (const std::uint64_t value : values) allow(call, {equal(argument, value)});
  }

  std::string instructions() const {
    const Blob exported = Blob::writable();
    require(seccomp_export_bpf(context_.get(), exported.fd()));
    return quick_installation_prefix() + exported.text();
  }

 private:
  static void require(int result) {
    if (result >= 0) return;
    throw JudgeError(tr("cannot build the seccomp filter: {}", reason(-result)));
  }

  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
  std::set<int> settled_;
};

bool runs_tools(Policy policy) {
  return policy == Policy::compiler || policy == Policy::project;
}

void allow_files(Filter& filter, SandboxMode mode, Policy policy) {
  const bool may_name = mode == SandboxMode::namespaces || may_write(mode, policy);
  // A second name would bring any file into the working folder, and creat would pass the broker.
  if (mode == SandboxMode::uid) filter.add(SCMP_ACT_ERRNO(EPERM), "creat link linkat");
  filter.add(may_name ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(EACCES), naming_calls);
  // Before Landlock ABI 3, a file opened only for reading can still be emptied with O_TRUNC.
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    filter.allow(call, {equal(flags, 0, O_TRUNC)});
    filter.allow(call, {equal(flags, O_WRONLY, O_ACCMODE)});
    filter.allow(call, {equal(flags, O_RDWR, O_ACCMODE)});
  }
  filter.allow_any_of("fcntl", 1, {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL});
  filter.allow_any_of("ioctl", 1, {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX});
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
  // A private root has no writable file but the run's own.
  if (policy == Policy::project && mode == SandboxMode::namespaces)
    filter.allow("chmod fchmod fchmodat utimensat");
  filter.add(SCMP_ACT_ERRNO(runs_tools(policy) ? 0 : EPERM), metadata_calls);
  // A connected pair is a pipe. A datagram pair could send to any socket that has a name.
  for (const std::uint64_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.allow("socketpair", {equal(0, AF_UNIX), equal(1, type, 0xf)});
  }
}

void allow_tasks(Filter& filter, bool processes) {
  // clone3 hides its flags from seccomp. It is not listed, so the C library falls back to clone.
  constexpr std::uint64_t never = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                  CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
  if (processes) {
    filter.allow("clone", {equal(0, 0, never)});
    filter.allow("fork vfork setsid setpgid");
  } else {
    filter.allow("clone", {equal(0, CLONE_THREAD, never | CLONE_THREAD)});
    filter.add(SCMP_ACT_ERRNO(EPERM), "clone", {equal(0, 0, CLONE_THREAD)});
    filter.add(SCMP_ACT_ERRNO(EPERM), "fork vfork");
  }
  // .NET starts no thread unless it may choose that thread's processors. This has no effect.
  filter.add(SCMP_ACT_ERRNO(0), "sched_setaffinity", {equal(0, 0)});
  filter.allow("prlimit64", {equal(0, 0)});
  filter.allow_any_of("prctl", 0, {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_TIMERSLACK});
}

/// Leaves a program no way to use memory or processor time that the helper cannot measure.
void allow_only_measurable_use(Filter& filter) {
  // Shared anonymous pages stay in memory after they have left the resident set.
  filter.allow("mmap", {equal(3, 0, MAP_SHARED)});
  filter.allow("mmap", {equal(3, MAP_SHARED, MAP_SHARED | MAP_ANONYMOUS)});
  // The kernel forgets the time of children whose SIGCHLD is ignored. Runtimes set a handler for
  // every signal and stop if they cannot, so that one is accepted and has no effect.
  constexpr std::uint64_t chld = SIGCHLD;
  for (std::uint64_t bit = 1; bit <= NSIG; bit *= 2)
    filter.allow("rt_sigaction", {equal(0, ~chld & bit, bit)});
  filter.add(SCMP_ACT_ERRNO(0), "rt_sigaction", {equal(0, chld), {1, SCMP_CMP_NE, 0, 0}});
  filter.allow("rt_sigaction", {equal(0, chld), {1, SCMP_CMP_EQ, 0, 0}});
}

void allow_signals(Filter& filter, SandboxMode mode) {
  if (mode == SandboxMode::namespaces) {
    filter.allow("kill tgkill", {{0, SCMP_CMP_NE, 1, 0}});  // all but the stub are the run's own
  } else {
    filter.allow("kill tgkill", {equal(0, own_pid_placeholder)});
  }
}

void allow_run(Filter& filter, SandboxMode mode, Policy policy) {
  filter.allow(harmless_calls);
  filter.add(SCMP_ACT_ERRNO(EPERM), forbidden_calls);
  allow_files(filter, mode, policy);
  allow_tasks(filter, mode == SandboxMode::namespaces || runs_tools(policy));
  allow_signals(filter, mode);
  // make starts no command unless it may reset its effective ids. This has no effect.
  if (runs_tools(policy))
    filter.add(SCMP_ACT_ERRNO(0), "setresuid setresgid", {equal(0, 0xffffffff)});
  if (policy == Policy::compiler) {
    filter.allow("mmap rt_sigaction");
  } else {
    allow_only_measurable_use(filter);
  }
}

/// The kernel compiles a filter each time that it is installed, in time that grows with its length.
/// So the long one stands on the helper, with room for the helper's own work, and a short one takes
/// that room away from each run.
Filters split_filters(SandboxMode mode, Policy policy) {
  Filter standing(SCMP_ACT_ERRNO(ENOSYS));
  standing.allow(helper_calls);
  allow_run(standing, mode, policy);
  standing.allow("fcntl", {equal(1, F_ADD_SEALS)});
  // These stay open to a run, which has neither the capabilities nor the descriptor that they need,
  // or gains nothing by them.
  standing.allow("clone", {equal(0, CLONE_VM | CLONE_NEWPID | CLONE_NEWNS | SIGCHLD)});
  standing.allow_any_of("prctl", 0, {PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS});
  standing.allow_any_of("ioctl", 1, {SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND});

  Filter per_run(SCMP_ACT_ALLOW);
  per_run.add(SCMP_ACT_ERRNO(EPERM), "fchmod fchmodat fchownat mount");
  per_run.add(SCMP_ACT_ERRNO(ENOSYS), helper_calls);
  per_run.add(SCMP_ACT_ERRNO(ENOSYS), "fcntl", {equal(1, F_ADD_SEALS)});
  return {standing.instructions(), per_run.instructions()};
}

}  // namespace

bool may_write(SandboxMode mode, Policy policy) {
  if (policy == Policy::program && mode == SandboxMode::namespaces) return true;
  return mode == SandboxMode::none || policy == Policy::writer || runs_tools(policy);
}

Filters compile_filters(SandboxMode mode, Policy policy) {
  if (mode == SandboxMode::none) return {};
  // Elsewhere the helper needs much that a run may not do, or runs are too long for it to matter.
  if (mode == SandboxMode::namespaces && !runs_tools(policy)) {
    return split_filters(mode, policy);
  }
  Filter filter(SCMP_ACT_ERRNO(ENOSYS));
  allow_run(filter, mode, policy);
  return {"", filter.instructions()};
}

}  // namespace grader
