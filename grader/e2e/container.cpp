#include "e2e/container.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>

#include <fstream>

#include "support/base/hash.hpp"

namespace grader::e2e {
namespace {

bool keep_only_dockers_capabilities() {
  constexpr int kept[] = {CAP_CHOWN,      CAP_DAC_OVERRIDE, CAP_FOWNER,           CAP_FSETID,
                          CAP_KILL,       CAP_SETGID,       CAP_SETUID,           CAP_SETPCAP,
                          CAP_NET_RAW,    CAP_MKNOD,        CAP_NET_BIND_SERVICE, CAP_AUDIT_WRITE,
                          CAP_SYS_CHROOT, CAP_SETFCAP};
  for (int power = 0; geteuid() == 0 && prctl(PR_CAPBSET_READ, power) >= 0; ++power) {
    const bool keep = std::find(std::begin(kept), std::end(kept), power) != std::end(kept);
    if (!keep && prctl(PR_CAPBSET_DROP, power) != 0) return false;
  }
  return true;
}

fs::path own_cgroup(const std::string& controller) {
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::size_t at = line.find(":" + controller + ":");
    if (at == std::string::npos) continue;
    return "/sys/fs/cgroup/" + controller + line.substr(at + controller.size() + 2);
  }
  return {};
}

}  // namespace

bool enter(Container container) {
  if (container == Container::none) return true;
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  bool built = filter != nullptr;
  const auto refuse = [&](const char* call, std::uint32_t error,
                          std::initializer_list<scmp_arg_cmp> when = {}) {
    built = built && seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error),
                                            seccomp_syscall_resolve_name(call),
                                            static_cast<unsigned>(when.size()), when.begin()) == 0;
  };
  for (const char* call : {"unshare", "setns", "mount", "umount2", "pivot_root", "keyctl"}) {
    refuse(call, EPERM);
  }
  for (const scmp_datum_t flag : {CLONE_NEWUSER, CLONE_NEWNS, CLONE_NEWPID, CLONE_NEWNET}) {
    refuse("clone", EPERM, {{0, SCMP_CMP_MASKED_EQ, flag, flag}});
  }
  refuse("clone3", ENOSYS);
  if (container != Container::docker) refuse("landlock_create_ruleset", ENOSYS);
  if (container == Container::gvisor) {
    constexpr scmp_datum_t flag = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    refuse("seccomp", EINVAL, {{1, SCMP_CMP_MASKED_EQ, flag, flag}});
  }
  return built && keep_only_dockers_capabilities() && seccomp_load(filter) == 0;
}

bool DelegatedCgroups::possible() {
  return geteuid() == 0 && access(own_cgroup("memory").c_str(), W_OK) == 0 &&
         access(own_cgroup("pids").c_str(), W_OK) == 0;
}

DelegatedCgroups::DelegatedCgroups(uid_t owner) {
  for (const char* controller : {"memory", "pids"}) {
    const fs::path& folder =
        folders_.emplace_back(own_cgroup(controller) / ("test-" + random_name()));
    fs::create_directory(folder);
    EXPECT_EQ(chown(folder.c_str(), owner, owner), 0);
    entrances_.emplace_back(open((folder / "tasks").c_str(), O_WRONLY | O_CLOEXEC));
  }
}

DelegatedCgroups::~DelegatedCgroups() {
  for (const fs::path& folder : folders_) {
    for (const fs::path& entry : list_folder(folder)) {
      if (!is_folder(entry)) continue;
      ADD_FAILURE() << entry << " was left behind";
      rmdir(entry.c_str());
    }
    for (int tries = 1000; tries > 0 && rmdir(folder.c_str()) != 0; --tries) usleep(1000);
    EXPECT_FALSE(is_folder(folder)) << "a process was left in " << folder;
  }
}

void DelegatedCgroups::limit_memory(Bytes limit) const {
  std::ofstream(folders_.front() / "memory.swappiness") << 0;
  std::ofstream(folders_.front() / "memory.oom_control") << 0;
  std::ofstream(folders_.front() / "memory.limit_in_bytes") << limit.count;
}

bool DelegatedCgroups::join() const {
  return std::all_of(entrances_.begin(), entrances_.end(),
                     [](const Fd& entrance) { return write(entrance.get(), "0", 1) == 1; });
}

}  // namespace grader::e2e
