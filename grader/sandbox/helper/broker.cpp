#include "sandbox/helper/broker.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/fsuid.h>
#include <sys/statfs.h>

#include <algorithm>
#include <climits>
#include <cstring>

#include "sandbox/helper/system.hpp"

namespace grader::helper {
namespace {

/// While this lives, files are reached with the run's id, and without root's powers over them.
class ActingAs {
 public:
  explicit ActingAs(uid_t id) {
    setfsgid(id);
    setfsuid(id);
  }
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;
  ~ActingAs() {
    setfsuid(geteuid());
    setfsgid(getegid());
  }
};

std::string handle_of(const Fd& file) {
  return "/proc/self/fd/" + std::to_string(file.get());
}

std::string link_target(int folder, const std::string& name) {
  char target[PATH_MAX];
  const ssize_t size = readlinkat(folder, name.c_str(), target, sizeof target);
  return size < 0 || size == PATH_MAX ? "" : std::string(target, static_cast<std::size_t>(size));
}

Fd place_of(int folder, const std::string& name, int flags = 0) {
  return Fd(openat(folder, name.c_str(), O_PATH | O_CLOEXEC | flags));
}

bool is_link(const Fd& place) {
  struct stat status{};
  return fstat(place.get(), &status) == 0 && S_ISLNK(status.st_mode);
}

bool is_in_proc(const Fd& place) {
  struct statfs status{};
  return fstatfs(place.get(), &status) == 0 && status.f_type == PROC_SUPER_MAGIC;
}

bool lies_in(const std::string& path, const std::string& folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

/// Where a path leads: to `place`, or, if only its last name is `missing`, to that name's folder.
struct Arrival {
  Fd place;
  std::string missing;
  int error = 0;
};

/// One name at a time, because the kernel would take /proc/self to mean the helper.
Arrival follow(std::string path, const OpenCall& call) {
  const std::string own = "/proc/" + std::to_string(call.thread);
  const std::string start = call.folder == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(call.folder);
  Fd place = place_of(AT_FDCWD, path.starts_with('/') ? "/" : own + start);
  if (!place) return {{}, {}, EBADF};
  const bool follows_last =
      (call.flags & O_NOFOLLOW) == 0 && (call.flags & (O_CREAT | O_EXCL)) != (O_CREAT | O_EXCL);
  for (int links_left = 40; !path.empty();) {
    if (path.ends_with('/')) path += '.';
    const std::string name = path.substr(0, path.find('/'));
    path.erase(0, name.size() + 1);
    if (name.empty()) continue;
    Fd next = place_of(place.get(), name, O_NOFOLLOW);
    if (!next && errno == ENOENT && path.empty()) return {std::move(place), name, 0};
    if (!next) return {{}, {}, errno};
    if (is_link(next) && (follows_last || !path.empty())) {
      if (--links_left == 0) return {{}, {}, ELOOP};
      if (is_in_proc(next)) {  // such a link stands for a file, whatever its text says
        next = name.ends_with("self") ? place_of(AT_FDCWD, own) : place_of(place.get(), name);
      } else {
        const std::string target = link_target(next.get(), "");
        path = path.empty() ? target : target + "/" + path;
        next = place_of(place.get(), target.starts_with('/') ? "/" : ".");
      }
      if (!next) return {{}, {}, errno};
    }
    place = std::move(next);
  }
  return {std::move(place), {}, 0};
}

Opened open_within(int folder, const std::string& name, int flags, mode_t mode) {
  Fd file(openat(folder, name.c_str(), flags | O_CLOEXEC | O_NOCTTY, mode & 0777));
  const int error = file ? 0 : errno;
  return {std::move(file), error};
}

}  // namespace

bool Broker::can_work() {
  return number_after(slurp("/proc/sys/kernel/yama/ptrace_scope"), "") < 2;
}

void Broker::allow_reading(const std::string& path) {
  const std::string real = link_target(AT_FDCWD, handle_of(place_of(AT_FDCWD, path)));
  if (!real.empty()) readable_.push_back(real);
}

void Broker::allow_writing(const std::string& path) {
  const std::string real = link_target(AT_FDCWD, handle_of(place_of(AT_FDCWD, path)));
  if (!real.empty()) writable_.push_back(real);
}

void Broker::set_given(const std::vector<int>& descriptors) {
  given_.clear();
  for (const int descriptor : descriptors) {
    struct stat status{};
    if (fstat(descriptor, &status) == 0) given_.push_back(status);
  }
}

bool Broker::permits(const Fd& place, bool writing, pid_t thread) const {
  struct stat status{};
  check(fstat(place.get(), &status), "inspect a file for the program");
  // Seals and file modes keep those of them that are inputs from being written.
  for (const struct stat& given : given_) {
    if (given.st_dev == status.st_dev && given.st_ino == status.st_ino) return true;
  }
  if (S_ISFIFO(status.st_mode)) return false;  // opening one could hold the helper for ever
  const std::string path = link_target(AT_FDCWD, handle_of(place));
  const auto holds = [&](const std::string& folder) { return lies_in(path, folder); };
  return std::any_of(writable_.begin(), writable_.end(), holds) ||
         (!writing && (std::any_of(readable_.begin(), readable_.end(), holds) ||
                       holds("/proc/" + std::to_string(thread))));
}

Opened Broker::open_for(const OpenCall& call) const {
  const ActingAs acting(run_as_);
  const Fd memory = open_at(AT_FDCWD, "/proc/" + std::to_string(call.thread) + "/mem", O_RDONLY);
  char path[PATH_MAX];
  const ssize_t size = pread(memory.get(), path, sizeof path, static_cast<off_t>(call.path));
  if (size <= 0) return {{}, EFAULT};
  if (std::memchr(path, 0, static_cast<std::size_t>(size)) == nullptr) return {{}, ENAMETOOLONG};
  if (path[0] == 0) return {{}, ENOENT};

  const Arrival arrival = follow(path, call);
  if (arrival.error != 0) return {{}, arrival.error};
  const bool creating = (call.flags & O_CREAT) != 0;
  if (!arrival.missing.empty()) {
    if (!creating) return {{}, ENOENT};
    if (!permits(arrival.place, true, call.thread)) return {{}, EACCES};
    return open_within(arrival.place.get(), arrival.missing, call.flags | O_EXCL, call.mode);
  }
  if (creating && (call.flags & O_EXCL) != 0) return {{}, EEXIST};
  const bool writing = (call.flags & (O_ACCMODE | O_TRUNC)) != O_RDONLY;
  if (!permits(arrival.place, writing, call.thread)) return {{}, EACCES};
  return open_within(AT_FDCWD, handle_of(arrival.place), call.flags & ~(O_NOFOLLOW | O_CREAT),
                     call.mode);
}

}  // namespace grader::helper
