#include "sandbox/helper/identity.hpp"

#include <linux/capability.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>

#include "sandbox/helper/system.hpp"

namespace grader::helper {
namespace {

bool has_capabilities(std::initializer_list<int> wanted) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct sets[2] = {};
  return syscall(SYS_capget, &header, sets) == 0 &&
         std::all_of(wanted.begin(), wanted.end(),
                     [&](int bit) { return (sets[0].effective >> bit & 1U) != 0; });
}

/// Whether `id` exists in this user namespace, going by its uid_map or gid_map.
bool is_mapped(std::int64_t id, const char* map) {
  const std::vector<std::int64_t> ranges = numbers_in(slurp(map));
  for (std::size_t i = 0; i + 2 < ranges.size(); i += 3) {
    if (id >= ranges[i] && id < ranges[i] + ranges[i + 2]) return true;
  }
  return ranges.empty();  // a kernel without user namespaces has every id
}

/// An ordinary user may map only their own id. It is not 0 inside, so exec grants nothing.
void unshare_as_user(int namespaces) {
  const std::string user = std::to_string(geteuid());
  const std::string group = std::to_string(getegid());
  check(unshare(CLONE_NEWUSER | namespaces), "create a user namespace");
  write_text("/proc/self/setgroups", "deny");
  write_text("/proc/self/uid_map", "1000 " + user + " 1");
  write_text("/proc/self/gid_map", "1000 " + group + " 1");
}

/// Mapping a second id takes a process that stayed outside the new namespace.
void unshare_as_root(int namespaces, uid_t run_as) {
  const std::string self = "/proc/" + std::to_string(getpid());
  const auto with_own = [&](unsigned own) {
    const auto line = [](unsigned id) {
      return std::to_string(id) + " " + std::to_string(id) + " 1\n";
    };
    return line(own) + line(run_as);
  };
  int ends[2];
  check(pipe(ends), "create a pipe");
  const Fd waiting(ends[0]);
  Fd ready(ends[1]);
  const pid_t mapper = check(fork(), "fork");
  if (mapper == 0) {
    ready.reset();
    char ignored = 0;
    try {
      check(read(waiting.get(), &ignored, 1), "wait");
      write_text(self + "/uid_map", with_own(geteuid()));
      write_text(self + "/gid_map", with_own(getegid()));
    } catch (const std::system_error& error) {
      _exit(error.code().value());
    }
    _exit(0);
  }
  const int unshare_error = unshare(CLONE_NEWUSER | namespaces) == 0 ? 0 : errno;
  ready.reset();
  int status = 0;
  check(waitpid(mapper, &status, 0), "wait for the id mapper");
  errno = unshare_error != 0 ? unshare_error : WEXITSTATUS(status);
  if (errno != 0) check(-1, unshare_error != 0 ? "create a user namespace" : "map user ids");
}

}  // namespace

std::optional<uid_t> unused_id() {
  if (!has_capabilities({CAP_SETUID, CAP_SETGID, CAP_KILL, CAP_CHOWN, CAP_DAC_OVERRIDE}) ||
      slurp("/proc/self/setgroups").starts_with("deny")) {
    return std::nullopt;
  }
  std::uint32_t random = 0;
  check(getrandom(&random, sizeof random, 0), "choose a user id");
  // Both ranges lie outside those that distributions and systemd hand out. A rootless container
  // has only the second.
  for (const uid_t id : {1'900'000'000 + random % 100'000'000, 60'600 + random % 500}) {
    if (is_mapped(id, "/proc/self/uid_map") && is_mapped(id, "/proc/self/gid_map")) return id;
  }
  return std::nullopt;
}

bool enter_namespaces(std::optional<uid_t> run_as) {
  constexpr int namespaces = CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
  if (run_as && unshare(namespaces) == 0) return false;
  if (run_as) {
    unshare_as_root(namespaces, *run_as);
  } else {
    unshare_as_user(namespaces);
  }
  return true;
}

bool drop_powers(std::optional<uid_t> run_as) {
  // Raw calls: the C library's versions coordinate with threads through memory that a launching
  // child still shares with the helper.
  if (run_as && (syscall(SYS_setgroups, 0, nullptr) != 0 ||
                 syscall(SYS_setresgid, *run_as, *run_as, *run_as) != 0 ||
                 syscall(SYS_setresuid, *run_as, *run_as, *run_as) != 0)) {
    return false;
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct none[2] = {};
  return syscall(SYS_capset, &header, none) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

}  // namespace grader::helper
