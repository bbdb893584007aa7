#include "sandbox/helper/cgroup.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>

#include "sandbox/helper/system.hpp"

namespace grader::helper {
namespace {

std::string read_again(const Fd& file) {
  char text[512];
  const ssize_t size = check(pread(file.get(), text, sizeof text, 0), "read a cgroup's counter");
  return {text, static_cast<std::size_t>(size)};
}

bool try_setting(const Fd& folder, const char* name, std::int64_t value) {
  const Fd file(openat(folder.get(), name, O_WRONLY | O_CLOEXEC));
  const std::string text = std::to_string(value);
  return file && write(file.get(), text.data(), text.size()) >= 0;
}

void require_setting(const Fd& folder, const char* name, std::int64_t value) {
  const std::string step = std::string("set the cgroup's ") + name;
  check(try_setting(folder, name, value) ? 0 : -1, step);
}

}  // namespace

Cgroup::Leaf::Leaf(const std::string& home, const char* entrance_name)
    : parent(open_at(AT_FDCWD, home, O_PATH | O_DIRECTORY)) {
  std::uint64_t random = 0;  // process ids repeat across containers that share a home
  check(getrandom(&random, sizeof random, 0), "name a cgroup");
  name = helper_cgroup_prefix + std::to_string(random);
  check(mkdirat(parent.get(), name.c_str(), 0755), "create a cgroup");
  own = Fd(openat(parent.get(), name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(own.get(), LOCK_SH);  // tells the next grader that it has not been abandoned
  entrance = Fd(openat(own.get(), entrance_name, O_WRONLY | O_CLOEXEC));
}

Cgroup::Leaf::~Leaf() {
  // A process that has been reaped can take a moment more to leave.
  for (int tries = 200; parent && tries > 0; --tries) {
    if (unlinkat(parent.get(), name.c_str(), AT_REMOVEDIR) == 0 || errno != EBUSY) return;
    usleep(1000);
  }
}

Cgroup::Cgroup(const CgroupHome& home) {
  try {
    if (home.version != 0) create(home);
  } catch (const std::system_error&) {
    abandon();
  }
}

void Cgroup::create(const CgroupHome& home) {
  const bool unified = home.version == 2;
  // `tasks` moves one thread, which spares the wait for a lock over the whole machine.
  leaves_.emplace_back(home.memory, unified ? "cgroup.procs" : "tasks");
  if (home.pids != home.memory) leaves_.emplace_back(home.pids, "tasks");
  const Fd& memory = leaves_.front().own;
  usage_ = open_at(memory.get(), unified ? "memory.current" : "memory.usage_in_bytes", O_RDONLY);
  kills_ = open_at(memory.get(), unified ? "memory.events" : "memory.oom_control", O_RDONLY);
  if (unified) {
    try_setting(memory, "memory.swap.max", 0);  // absent without swap accounting
    try_setting(memory, "memory.oom.group", 1);
  } else {
    refusals_ = open_at(memory.get(), "memory.failcnt", O_RDONLY);
    try_setting(memory, "memory.swappiness", 0);
    try_setting(memory, "memory.oom_control", 0);  // a parent's 1 would hang the run instead
  }
  version_ = home.version;
  limit({{}, {}, {}, {}, {}, 1});
}

void Cgroup::abandon() {
  version_ = 0;
  leaves_.clear();
}

std::vector<int> Cgroup::entrances() const {
  std::vector<int> files;
  for (const Leaf& leaf : leaves_) files.push_back(leaf.entrance.get());
  return files;
}

void Cgroup::limit(const RunLimits& limits) {
  if (version_ == 0) return;
  // The kernel also charges the run for its output and files, and still holds what earlier runs
  // left. Heap and stack may each reach the limit before sampling ends the run.
  constexpr std::int64_t step = mebibytes(8).count;
  const std::int64_t wanted = number_after(read_again(usage_), "") + 2 * limits.memory.count +
                              2 * limits.output.count + limits.disk.count;
  const Bytes ceiling{(wanted / step + 2) * step};
  if (ceiling != ceiling_) {
    require_setting(leaves_.front().own, version_ == 2 ? "memory.max" : "memory.limit_in_bytes",
                    ceiling.count);
    ceiling_ = ceiling;
  }
  if (limits.tasks != tasks_) {
    // One more, so that sampling can see a run pass its limit and say so.
    require_setting(leaves_.back().own, "pids.max", limits.tasks + 1);
    tasks_ = limits.tasks;
  }
}

OutOfMemory Cgroup::take_kills() {
  if (version_ == 0) return OutOfMemory::no;
  const std::string events = read_again(kills_);
  const std::int64_t killed = number_after(events, "\noom_kill ");
  const std::int64_t refused =
      version_ == 2 ? number_after(events, "\noom ") : number_after(read_again(refusals_), "");
  const bool at_own_limit = std::exchange(refused_, refused) != refused;
  if (std::exchange(killed_, killed) == killed) return OutOfMemory::no;
  return at_own_limit ? OutOfMemory::run : OutOfMemory::machine;
}

}  // namespace grader::helper
