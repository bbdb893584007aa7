#include "sandbox/helper/tree.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "sandbox/helper/system.hpp"

namespace grader::helper {
namespace {

Bytes size_to_depth(int folder, int depth_left) {
  Bytes total;
  for (const std::string& name : names_in(folder)) {
    struct stat status{};
    if (fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    total.count += std::max<std::int64_t>(status.st_blocks * 512, 4096);
    if (!S_ISDIR(status.st_mode) || depth_left == 0) continue;
    const Fd inner(openat(folder, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (inner) total = total + size_to_depth(inner.get(), depth_left - 1);
  }
  return total;
}

}  // namespace

void empty_folder(int folder) {
  // One descriptor at a time: depth must not be able to exhaust them.
  Fd current = open_at(folder, ".", O_PATH | O_DIRECTORY);
  std::vector<std::vector<std::string>> pending{names_in(folder)};
  while (pending.size() > 1 || !pending.back().empty()) {
    if (pending.back().empty()) {
      pending.pop_back();
      current = open_at(current.get(), "..", O_PATH | O_DIRECTORY);
      check(unlinkat(current.get(), pending.back().back().c_str(), AT_REMOVEDIR),
            "remove a folder");
      pending.back().pop_back();
      continue;
    }
    const std::string name = pending.back().back();
    if (unlinkat(current.get(), name.c_str(), 0) == 0) {
      pending.back().pop_back();
      continue;
    }
    if (errno != EISDIR) check(-1, "remove a file");
    fchmodat(current.get(), name.c_str(), 0700, 0);
    current = open_at(current.get(), name, O_PATH | O_DIRECTORY | O_NOFOLLOW);
    pending.push_back(names_in(current.get()));
  }
}

Bytes folder_size(int folder) {
  return size_to_depth(folder, 32);
}

}  // namespace grader::helper
