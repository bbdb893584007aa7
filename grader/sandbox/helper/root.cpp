#include "sandbox/helper/root.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>

#include <climits>
#include <cstdlib>
#include <map>
#include <set>

#include "sandbox/helper/system.hpp"
#include "sandbox/protocol.hpp"

namespace grader::helper {
namespace {

/// The new root is assembled on top of this folder, in this namespace only.
constexpr const char* staging = "/tmp";

/// What must exist in the new root for the visible paths to resolve as they do outside.
struct Layout {
  std::map<std::string, std::string> links;
  std::set<std::string> folders;  ///< passed through on the way
  std::map<std::string, Fd> mounts;

  /// Follows `path` one name at a time, noting each link. A path that does not exist is left out.
  void add(std::string path) {
    std::string reached;
    for (int links_left = 40; !path.empty();) {
      const std::string name = path.substr(0, path.find('/'));
      path.erase(0, name.size() + 1);
      if (name == ".." && !reached.empty()) reached.erase(reached.rfind('/'));
      if (name.empty() || name == "." || name == "..") continue;
      const std::string next = reached + "/" + name;
      char target[PATH_MAX];
      const ssize_t size = readlink(next.c_str(), target, sizeof target);
      if (size < 0 && errno != EINVAL) return;
      if (size < 0) {
        if (!path.empty()) folders.insert(next);
        reached = next;
        continue;
      }
      if (--links_left == 0) return;
      const std::string& link = links[next] = std::string(target, static_cast<std::size_t>(size));
      if (link.starts_with('/')) reached.clear();
      path = path.empty() ? link : link + "/" + path;
    }
    mounts[reached] = open_at(AT_FDCWD, reached, O_PATH);
  }

  bool inside_a_mount(std::string path) const {
    while (!path.empty()) {
      path.erase(path.rfind('/'));
      if (mounts.contains(path)) return true;
    }
    return false;
  }
};

void make_read_only(const std::string& path, bool recursive) {
  struct {
    std::uint64_t set = 0x1 | 0x2;  // MOUNT_ATTR_RDONLY, MOUNT_ATTR_NOSUID
    std::uint64_t clear = 0, propagation = 0, user_namespace = 0;
  } attributes;
  constexpr int at_recursive = 0x8000;
  if (syscall(SYS_mount_setattr, AT_FDCWD, path.c_str(), recursive ? at_recursive : 0, &attributes,
              sizeof attributes) == 0) {
    return;
  }
  // Before Linux 5.12. A remount must repeat the flags that the outer namespace has locked.
  struct statvfs status{};
  check(statvfs(path.c_str(), &status), "inspect " + path);
  unsigned long flags = MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID;
  if ((status.f_flag & ST_NODEV) != 0) flags |= MS_NODEV;
  if ((status.f_flag & ST_NOEXEC) != 0) flags |= MS_NOEXEC;
  check(mount(nullptr, path.c_str(), nullptr, flags, nullptr), "make " + path + " read-only");
}

/// Mounts `source` at `path` of the root being assembled, which is the working folder.
void bind_into_root(const Fd& source, const std::string& path) {
  const std::string target = "." + path;
  struct stat status{};
  check(fstat(source.get(), &status), "inspect " + path);
  make_parents(AT_FDCWD, S_ISDIR(status.st_mode) ? target + "/" : target);
  if (!S_ISDIR(status.st_mode)) open_at(AT_FDCWD, target, O_WRONLY | O_CREAT, 0644);
  const std::string handle = "/proc/self/fd/" + std::to_string(source.get());
  check(mount(handle.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr), "bind " + path);
}

void assemble(const Layout& layout) {
  for (const std::string& folder : layout.folders) {
    if (!layout.inside_a_mount(folder)) make_parents(AT_FDCWD, "." + folder + "/");
  }
  for (const auto& [path, target] : layout.links) {
    if (layout.inside_a_mount(path)) continue;
    make_parents(AT_FDCWD, "." + path);
    check(symlink(target.c_str(), ("." + path).c_str()), "link " + path);
  }
  for (const auto& [path, source] : layout.mounts) {
    if (layout.inside_a_mount(path)) continue;
    bind_into_root(source, path);
    make_read_only("." + path, true);
  }
}

}  // namespace

Fd pivot_into_private_root(const std::vector<std::string>& visible) {
  check(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  Layout layout;
  for (const std::string& path : visible) layout.add(path);
  for (const char* device : harmless_devices) layout.add(device);
  layout.links.insert({{"/dev/fd", "/proc/self/fd"},
                       {"/dev/stdin", "/proc/self/fd/0"},
                       {"/dev/stdout", "/proc/self/fd/1"},
                       {"/dev/stderr", "/proc/self/fd/2"},
                       {"/dev/shm", private_work_folder}});
  if (!layout.folders.contains("/tmp")) layout.links.emplace("/tmp", private_work_folder);

  check(mount("root", staging, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755"), "mount the root");
  check(chdir(staging), "enter the root");
  assemble(layout);
  // The helper watches runs through the machine's /proc. Each run covers it with its own.
  bind_into_root(open_at(AT_FDCWD, "/proc", O_PATH), "/proc");
  const std::string work = std::string(".") + private_work_folder;
  make_parents(AT_FDCWD, work + "/");
  check(mount("work", work.c_str(), "tmpfs", MS_NOSUID | MS_NODEV | MS_NOEXEC,
              "mode=700,size=4096,nr_inodes=4096"),
        "mount the working folder");
  make_parents(AT_FDCWD, "./program/");
  Fd program = open_at(AT_FDCWD, "program", O_RDONLY | O_DIRECTORY);

  // A second, read-only mount of the same tree becomes the root, so `program` stays writable.
  check(mount(staging, staging, nullptr, MS_BIND | MS_REC, nullptr), "bind the root");
  make_read_only(staging, false);
  check(chdir(staging), "enter the root");
  check(syscall(SYS_pivot_root, ".", "."), "pivot_root");
  check(umount2(".", MNT_DETACH), "detach the old root");
  check(chdir("/"), "enter the root");
  return program;
}

void resize_private_work_folder(Bytes size, bool is_executable) {
  const std::string options = "size=" + std::to_string(size.count);
  check(mount(nullptr, private_work_folder, nullptr,
              MS_REMOUNT | MS_NOSUID | MS_NODEV | (is_executable ? 0 : MS_NOEXEC), options.c_str()),
        "resize the working folder");
}

}  // namespace grader::helper
