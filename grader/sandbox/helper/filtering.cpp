#include "sandbox/helper/filtering.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>

#include "sandbox/helper/system.hpp"

namespace grader::helper {
namespace {

#ifdef SYS_open
constexpr int plain_open = SYS_open;
#else
constexpr int plain_open = SYS_openat;
#endif

/// Smaller requests are refused only by a machine too full to judge on.
constexpr std::uint32_t large_mapping = 1 << 30;

void note_mapping(const seccomp_data& call, Usage& usage) {
  const bool committed = (call.args[2] & PROT_WRITE) != 0 &&
                         (call.args[3] & (MAP_ANONYMOUS | MAP_NORESERVE)) == MAP_ANONYMOUS;
  const Bytes size{static_cast<std::int64_t>(std::min<std::uint64_t>(call.args[1], INT64_MAX))};
  if (committed) usage.largest_request = std::max(usage.largest_request, size);
}

OpenCall open_call(const seccomp_notif& waiting) {
  const bool relative = waiting.data.nr == SYS_openat;
  const auto* arguments = waiting.data.args + (relative ? 1 : 0);
  return {static_cast<pid_t>(waiting.pid),
          relative ? static_cast<int>(waiting.data.args[0]) : AT_FDCWD, arguments[0],
          static_cast<int>(arguments[1]), static_cast<mode_t>(arguments[2])};
}

void answer_open(int listener, const seccomp_notif& waiting, const Broker& broker,
                 seccomp_notif_resp& response) {
  const OpenCall call = open_call(waiting);
  // Such a descriptor cannot read. The flag is in a register, where no other thread can change it.
  if ((call.flags & O_PATH) != 0) return;
  const Opened opened = broker.open_for(call);
  response.flags = 0;
  response.error = -opened.error;
  if (!opened.file) return;
  seccomp_notif_addfd gift{};
  gift.id = waiting.id;
  gift.srcfd = static_cast<std::uint32_t>(opened.file.get());
  gift.newfd_flags = static_cast<std::uint32_t>(call.flags & O_CLOEXEC);
  const int number = ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
  response.error = number < 0 ? -errno : 0;
  response.val = std::max(number, 0);
}

}  // namespace

bool install_filter(std::string& instructions) {
  const std::span code(reinterpret_cast<sock_filter*>(instructions.data()),
                       instructions.size() / sizeof(sock_filter));
  if (code.empty()) return true;
  const auto own_pid = static_cast<std::uint32_t>(getpid());
  for (sock_filter& instruction : code) {
    if (instruction.k == own_pid_placeholder) instruction.k = own_pid;
  }
  const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
  // Without the flag, kernels before 5.16 slow the program down with a speculation barrier.
  // gVisor does not know it.
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) ==
              0 ||
          syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0);
}

Fd listen_to(Listened calls) {
  if (!kernel_is_at_least("5.9") || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return {};
  // The main filter kills a call that enters by another architecture's numbers.
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint32_t length = offsetof(seccomp_data, args) + sizeof(std::uint64_t);
  const std::uint8_t to_opens_answer = calls == Listened::large_mappings_and_opens ? 6 : 7;
  sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, plain_open, to_opens_answer, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, std::uint8_t(to_opens_answer - 1), 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 0, 5),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, length + 4),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 2),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, length),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, large_mapping, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const sock_fprog program{std::size(code), code};
  constexpr unsigned long usual = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  constexpr unsigned long unbroken_by_signals = 1 << 5;  // WAIT_KILLABLE_RECV, from Linux 5.19
  for (const unsigned long flags : {usual | unbroken_by_signals, usual}) {
    const long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    if (listener >= 0) return Fd(static_cast<int>(listener));
  }
  return {};
}

void answer_call(int listener, const Broker* broker, Usage& usage) {
  seccomp_notif waiting{};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &waiting) != 0) return;  // its caller has gone
  seccomp_notif_resp response{};
  response.id = waiting.id;
  response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  if (waiting.data.nr == SYS_mmap) {
    note_mapping(waiting.data, usage);
  } else {
    try {
      answer_open(listener, waiting, *broker, response);
    } catch (const std::system_error&) {
      if (ioctl(listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &waiting.id) == 0) throw;
      return;
    }
  }
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace grader::helper
