#include "sandbox/helper/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>

#include "sandbox/helper/system.hpp"

namespace grader::helper {
namespace {

// Spelled out because the build machine's headers may be older than the user's kernel.
constexpr std::uint64_t right_refer = 1 << 13;         // ABI 2
constexpr std::uint64_t right_truncate = 1 << 14;      // ABI 3
constexpr std::uint64_t right_device_ioctl = 1 << 15;  // ABI 5
constexpr std::uint64_t tcp_bind_and_connect = 0b11;   // ABI 4
constexpr std::uint64_t sockets_and_signals = 0b11;    // ABI 6

struct RulesetAttributes {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scoped = 0;
};

constexpr std::uint64_t reading = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;

long add_rule(int ruleset, int path, std::uint64_t rights) {
  const landlock_path_beneath_attr rule{rights, path};
  return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

}  // namespace

Landlock::Landlock(int highest_abi)
    : abi_(static_cast<int>(std::clamp<long>(
          syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION), 0,
          highest_abi))) {}

std::uint64_t Landlock::known_rights() const {
  return (right_refer - 1) | (abi_ >= 2 ? right_refer : 0) | (abi_ >= 3 ? right_truncate : 0) |
         (abi_ >= 5 ? right_device_ioctl : 0);
}

void Landlock::allow(const std::string& path, std::uint64_t rights) {
  Fd handle(open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status{};
  if (!handle || fstat(handle.get(), &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) rights &= ~LANDLOCK_ACCESS_FS_READ_DIR;
  rules_.push_back({std::move(handle), rights & known_rights()});
}

void Landlock::allow_reading(const std::string& path) {
  allow(path, reading | LANDLOCK_ACCESS_FS_EXECUTE);
}

void Landlock::allow_device(const std::string& path) {
  allow(path, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
}

void Landlock::allow_writing(const std::string& folder) {
  allow(folder, ~(LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                  LANDLOCK_ACCESS_FS_MAKE_BLOCK | right_device_ioctl));
}

Fd Landlock::ruleset(int attachment) const {
  const RulesetAttributes attributes{known_rights(), abi_ >= 4 ? tcp_bind_and_connect : 0,
                                     abi_ >= 6 ? sockets_and_signals : 0};
  Fd created(static_cast<int>(
      check(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
            "create a Landlock ruleset")));
  for (const Rule& rule : rules_) {
    check(add_rule(created.get(), rule.path.get(), rule.rights), "add a Landlock rule");
  }
  // Refused for a file in memory, which Landlock does not govern.
  if (attachment >= 0) add_rule(created.get(), attachment, LANDLOCK_ACCESS_FS_READ_FILE);
  return created;
}

bool Landlock::confine(int ruleset, const char* proc_folder) {
  const Fd proc(open(proc_folder, O_PATH | O_CLOEXEC));
  return proc && add_rule(ruleset, proc.get(), reading) == 0 &&
         syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}

}  // namespace grader::helper
