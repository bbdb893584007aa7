#include "sandbox/helper/workspace.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <cstdlib>

#include "sandbox/helper/root.hpp"
#include "sandbox/helper/system.hpp"
#include "sandbox/helper/tree.hpp"

namespace grader::helper {
namespace {

/// Copies in the kernel: the helper's own peak memory is the least that a run can report.
void copy_range(int from, off_t offset, std::uint64_t size, int to, const std::string& step) {
  while (size > 0) {
    const ssize_t count = check(sendfile(to, from, &offset, size), step);
    if (count == 0) throw std::runtime_error(step + ": the data ends early");
    size -= static_cast<std::uint64_t>(count);
  }
}

Fd executable_in_memory() {
  constexpr unsigned flags = MFD_CLOEXEC | MFD_ALLOW_SEALING;
  constexpr unsigned executable = 0x10;  // MFD_EXEC, refused before Linux 6.3
  Fd file(memfd_create("program", flags | executable));
  if (!file) file = Fd(check(memfd_create("program", flags), "hold the executable"));
  return file;
}

void start_entry(int bundle, const std::string& path, std::uint64_t size) {
  const BundleEntry entry{path.size(), size};
  check(write(bundle, &entry, sizeof entry), "collect " + path);
  check(write(bundle, path.data(), path.size()), "collect " + path);
}

void pack_folder(int folder, const std::string& prefix, int bundle, std::int64_t& room,
                 bool keeps_empty_folders) {
  constexpr std::size_t longest_path = 1024;
  const auto names = names_in(folder);
  if (names.empty() && keeps_empty_folders && !prefix.empty()) start_entry(bundle, prefix, 0);
  for (const std::string& name : names) {
    const std::string path = prefix + name;
    const Fd file(openat(folder, name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status{};
    if (!file || fstat(file.get(), &status) != 0 || path.size() > longest_path) continue;
    if (S_ISDIR(status.st_mode))
      pack_folder(file.get(), path + "/", bundle, room, keeps_empty_folders);
    if (!S_ISREG(status.st_mode)) continue;
    room -= status.st_size;
    if (room < 0) return;
    const auto size = static_cast<std::uint64_t>(status.st_size);
    start_entry(bundle, path, size);
    copy_range(file.get(), 0, size, bundle, "collect " + path);
  }
}

}  // namespace

Workspace::TemporaryFolder::~TemporaryFolder() {
  if (path.empty()) return;
  try {
    empty_folder(open_at(AT_FDCWD, path, O_PATH | O_DIRECTORY | O_NOFOLLOW).get());
  } catch (const std::system_error&) {
    return;  // the helper is leaving, and there is nobody to tell
  }
  rmdir(path.c_str());
}

Workspace::Workspace(const HelperSetup& setup, std::optional<uid_t> run_as)
    : private_root_(setup.mode == SandboxMode::namespaces),
      writable_(setup.writable),
      runs_own_files_(setup.executable),
      run_as_(run_as) {
  if (private_root_) {
    program_ = pivot_into_private_root(setup.visible);
  } else {
    std::string path = setup.temporary_folder + "/grader-XXXXXX";
    const std::string step = "create a folder in " + setup.temporary_folder;
    check(mkdtemp(path.data()) == nullptr ? -1 : 0, step);
    temporary_.path = path;
    check(mkdir(program_path().c_str(), 0755), step);
    check(mkdir(work_path().c_str(), 0700), step);
    check(mkdir((path + "/dev").c_str(), 0755), step);
    for (const std::string stream : {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) {
      check(symlink(stream.c_str(), (path + stream).c_str()), step);
    }
    if (run_as) {
      check(chown(path.c_str(), geteuid(), *run_as), "share " + path);
      check(chmod(path.c_str(), 0710), "share " + path);
    }
    program_ = open_at(AT_FDCWD, program_path(), O_RDONLY | O_DIRECTORY);
  }
  work_ = open_at(AT_FDCWD, work_path(), O_RDONLY | O_DIRECTORY);
  if (run_as) check(fchown(work_.get(), *run_as, *run_as), "hand over the working folder");
}

std::string Workspace::work_path() const {
  return private_root_ ? private_work_folder : base() + "/work";
}

void Workspace::prepare(const HelperRequest& request, int bundle) {
  const std::string wanted = request.bundle_id + " " + request.command.at(0);
  if (unpacked_ != wanted) {
    unpacked_.clear();
    unpack(bundle, request.command[0]);
    unpacked_ = wanted;
  }
  if (private_root_ && capacity_ != request.limits.disk) {
    resize_private_work_folder(request.limits.disk, runs_own_files_);
    capacity_ = request.limits.disk;
  }
  if (!request.attachment.empty()) {
    check(symlinkat("/proc/self/fd/3", work_.get(), request.attachment.c_str()),
          "create a link in " + work_path());
  }
  if (request.collect_files) {
    check(mkdirat(work_.get(), "out", 0700), "create a folder in " + work_path());
    hand_over("out");
  }
  furnished_ = !working_files_.empty() || !request.result_name.empty();
  if (furnished_) unlinkat(work_.get(), "dev", 0);  // a problem's own file may have that name
  for (const WorkingFile& file : working_files_) place(file, bundle);
  if (!request.result_name.empty()) {
    check(symlinkat("/proc/self/fd/3", work_.get(), request.result_name.c_str()),
          "create a link in " + work_path());
  }
  // Some judges run programs in the root folder, so many solutions open `./dev/stdin`.
  if (!request.compiles && !runs_own_files_ && symlinkat("../dev", work_.get(), "dev") != 0 &&
      errno != EEXIST)
    check(-1, "create a link in " + work_path());
}

void Workspace::hand_over(const std::string& name) const {
  if (!run_as_) return;
  check(fchownat(work_.get(), name.c_str(), *run_as_, *run_as_, 0), "hand over " + name);
}

void Workspace::place(const WorkingFile& file, int bundle) const {
  make_parents(work_.get(), file.name);
  if (!file.name.ends_with('/')) {
    const Fd copy =
        open_at(work_.get(), file.name, O_WRONLY | O_CREAT | O_EXCL, runs_own_files_ ? 0755 : 0644);
    copy_range(bundle, file.offset, file.size, copy.get(),
               "write " + work_path() + "/" + file.name);
  }
  for (std::size_t end = file.name.size(); end != std::string::npos && end > 0;
       end = file.name.rfind('/', end - 1)) {
    hand_over(file.name.substr(0, end));
  }
}

void Workspace::unpack(int bundle, const std::string& command) {
  empty_folder(program_.get());
  executable_.reset();
  working_files_.clear();
  BundleEntry entry;
  for (off_t at = 0; pread(bundle, &entry, sizeof entry, at) == sizeof entry;) {
    std::string name(entry.name_size, '\0');
    at += sizeof entry;
    at += check(pread(bundle, name.data(), name.size(), at), "read the bundle");
    if (name.starts_with('/') || ("/" + name + "/").find("/../") != std::string::npos) {
      throw std::runtime_error("the file name " + name + " leads out of its folder");
    }
    const std::string step = "write " + program_path() + "/" + name;
    if (name.starts_with(working_prefix)) {
      working_files_.push_back({name.substr(name.find('/') + 1), at, entry.content_size});
    } else if (command == program_folder + ("/" + name)) {
      executable_ = executable_in_memory();
      copy_range(bundle, at, entry.content_size, executable_.get(), step);
      check(fcntl(executable_.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK),
            step);
      // Older kernels refuse to execute a file that is open for writing.
      executable_ =
          open_at(AT_FDCWD, "/proc/self/fd/" + std::to_string(executable_.get()), O_RDONLY);
    } else {
      make_parents(program_.get(), name);
      const Fd file = open_at(program_.get(), name, O_WRONLY | O_CREAT | O_EXCL, 0555);
      copy_range(bundle, at, entry.content_size, file.get(), step);
    }
    at += static_cast<off_t>(entry.content_size);
  }
}

Bytes Workspace::used() const {
  return folder_size(work_.get());
}

Bytes Workspace::available() const {
  struct statvfs status{};
  check(fstatvfs(work_.get(), &status), "inspect " + work_path());
  const bool out_of_inodes = status.f_files > 0 && status.f_favail < 16;
  return {out_of_inodes ? 0 : static_cast<std::int64_t>(status.f_bavail * status.f_frsize)};
}

bool Workspace::collect(const char* folder, int bundle, Bytes limit) const {
  const Fd out(openat(work_.get(), folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (out) pack_folder(out.get(), "", bundle, limit.count, runs_own_files_);
  return limit.count >= 0;
}

void Workspace::clean() {
  // Without Landlock, nothing keeps a run from writing in a private root.
  if (runs_own_files_) check(fchmod(work_.get(), 0700), "reset " + work_path());
  if (writable_ || private_root_ || furnished_) empty_folder(work_.get());
  furnished_ = false;
}

}  // namespace grader::helper
