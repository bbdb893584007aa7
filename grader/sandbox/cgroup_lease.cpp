#include "sandbox/cgroup_lease.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <thread>

#include "support/base/error.hpp"
#include "support/base/hash.hpp"
#include "support/base/process.hpp"

namespace grader {
namespace {

constexpr const char* own_leaf = "grader-main";

std::string kernel_text(const fs::path& file) {
  try {
    return std::string(trim(read_file(file, mebibytes(16))));
  } catch (const InputError&) {
    return "";
  }
}

bool tell_kernel(const fs::path& file, std::string_view text) {
  const Fd control(open(file.c_str(), O_WRONLY | O_CLOEXEC));
  return control && write_all(control.get(), text);
}

bool lists(std::string_view with_commas, std::string_view name) {
  return is_one_of(name, split_words(replace_all(with_commas, ",", " ")));
}

/// The folder of this process's cgroup for a version 1 `controller`, or for version 2 if that is
/// empty. Empty if it is not mounted where this process can see it.
fs::path own_cgroup(const std::string& controller) {
  const std::string memberships = kernel_text("/proc/self/cgroup");
  fs::path path;
  for (const std::string_view line : split_lines(memberships)) {  // ID:CONTROLLERS:PATH
    const std::size_t first = line.find(':') + 1;
    const std::size_t second = line.find(':', first);
    const std::string_view names = line.substr(first, second - first);
    if (controller.empty() ? names.empty() : lists(names, controller))
      path = line.substr(second + 1);
  }
  if (path.empty() || contains(path.native(), "/..")) return {};
  const std::string mounts = kernel_text("/proc/self/mountinfo");
  for (const std::string_view line : split_lines(mounts)) {
    if (!contains(line, controller.empty() ? " - cgroup2 " : " - cgroup ")) continue;
    const Strings fields = split_words(line);  // ID PARENT DEVICE ROOT PLACE … OPTIONS
    if ((controller.empty() || lists(fields.back(), controller)) && is_beneath(path, fields[3])) {
      return resolve(fields[4] / path.lexically_relative(fields[3]));
    }
  }
  return {};
}

bool is_writable(const fs::path& folder) {
  return !folder.empty() && access(folder.c_str(), W_OK) == 0;
}

bool has_both_controllers(const fs::path& list) {
  const Strings names = split_words(kernel_text(list));
  return is_one_of("memory", names) && is_one_of("pids", names);
}

/// Removes the cgroups of helpers that were killed before they could. A living one holds a lock.
CgroupHome swept(CgroupHome home) {
  std::error_code ignored;
  for (const std::string& folder : {home.memory, home.pids}) {
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      if (!entry.path().filename().string().starts_with(helper_cgroup_prefix)) continue;
      const Fd leaf(open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
      // One that has no settings yet may be a moment away from being locked.
      const bool used = is_digit(kernel_text(entry.path() / "pids.max")[0]) ||
                        kernel_text(entry.path() / "memory.swappiness") == "0";
      if (leaf && used && flock(leaf.get(), LOCK_EX | LOCK_NB) == 0) rmdir(entry.path().c_str());
    }
  }
  return home;
}

void step_back(const fs::path& folder) {
  tell_kernel(folder / "cgroup.subtree_control", "-memory -pids");
  tell_kernel(folder / "cgroup.procs", "0");
  rmdir((folder / own_leaf).c_str());
}

bool step_down(const fs::path& folder) {
  if (kernel_text(folder / "cgroup.procs") != std::to_string(getpid()) ||
      !has_both_controllers(folder / "cgroup.controllers") ||
      (mkdir((folder / own_leaf).c_str(), 0755) != 0 && errno != EEXIST)) {
    return false;
  }
  if (tell_kernel(folder / own_leaf / "cgroup.procs", "0") &&
      tell_kernel(folder / "cgroup.subtree_control", "+memory +pids")) {
    return true;
  }
  step_back(folder);
  return false;
}

/// Leaving a terminal's cgroup is harmless. Leaving a system service's, or one that somebody gave a
/// limit, would escape what it is there for.
bool may_leave(const fs::path& folder) {
  return (folder.extension() == ".scope" || contains(folder.native(), "/user@")) &&
         kernel_text(folder / "memory.max") == "max" &&
         !is_digit(kernel_text(folder / "cpu.max")[0]);
}

/// What `systemd-run --user --scope -p Delegate=yes` does, without starting again. Empty on
/// failure.
fs::path move_to_delegated_scope() {
  std::error_code ignored;
  const fs::path runtime = environment("XDG_RUNTIME_DIR");
  if (!runtime.is_absolute() || !fs::is_socket(runtime / "bus", ignored)) return {};
  const std::string scope = "grader-" + random_name() + ".scope";
  const std::string call = fmt::format(
      "/usr/bin/busctl --user --timeout=2 call org.freedesktop.systemd1 /org/freedesktop/systemd1 "
      "org.freedesktop.systemd1.Manager StartTransientUnit ssa(sv)a(sa(sv)) {} fail "
      "3 PIDs au 1 {} Delegate b true CollectMode s inactive-or-failed 0",
      scope, getpid());
  if (!capture_output(split_words(call), {})) return {};
  for (int tries = 1000; tries > 0; --tries) {  // the call only queues the job
    if (contains(kernel_text("/proc/self/cgroup"), scope)) return own_cgroup("");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return {};
}

double quota_of(const fs::path& folder) {
  Strings numbers = split_words(kernel_text(folder / "cpu.max"));
  if (numbers.size() != 2) {
    numbers = {kernel_text(folder / "cpu.cfs_quota_us"), kernel_text(folder / "cpu.cfs_period_us")};
  }
  return std::max(parse_number(numbers[0]).value_or(0) / parse_number(numbers[1]).value_or(1), 0.0);
}

}  // namespace

CgroupLease::CgroupLease() {
  if (const fs::path memory = own_cgroup("memory"); !memory.empty()) {
    const fs::path pids = own_cgroup("pids");
    if (is_writable(memory) && is_writable(pids)) home_ = swept({1, memory, pids});
    return;
  }
  fs::path folder = own_cgroup("");
  if (folder.empty()) return;
  if (folder.filename() == own_leaf) folder = folder.parent_path();
  if (!is_writable(folder) || !has_both_controllers(folder / "cgroup.subtree_control")) {
    must_step_back_ = is_writable(folder) && step_down(folder);
    if (!must_step_back_) {
      folder = may_leave(folder) ? move_to_delegated_scope() : fs::path();
      if (folder.empty() || !step_down(folder)) return;  // systemd removes a scope that is empty
    }
  }
  home_ = swept({2, folder, folder});
}

CgroupLease::~CgroupLease() {
  if (must_step_back_) step_back(home_.memory);
}

double processor_quota() {
  fs::path folder = own_cgroup("cpu");
  if (folder.empty()) folder = own_cgroup("");
  double least = 0;
  for (; !folder.empty() && is_file(folder / "cgroup.procs"); folder = folder.parent_path()) {
    const double quota = quota_of(folder);
    if (quota > 0 && (least == 0 || quota < least)) least = quota;
  }
  return least;
}

}  // namespace grader
