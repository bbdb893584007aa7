#include "sandbox/helper/system.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace grader::helper {

Fd open_at(int folder, const std::string& path, int flags, mode_t mode) {
  const std::string step = "open " + path;
  return Fd(check(openat(folder, path.c_str(), flags | O_CLOEXEC, mode), step));
}

std::string slurp(const std::string& path) {
  const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  char buffer[4096];
  for (ssize_t count = 0; file && (count = read(file.get(), buffer, sizeof buffer)) > 0;) {
    text.append(buffer, static_cast<std::size_t>(count));
  }
  return text;
}

void write_text(const std::string& path, std::string_view text) {
  const Fd file = open_at(AT_FDCWD, path, O_WRONLY);
  check(write(file.get(), text.data(), text.size()), "write " + path);
}

std::vector<std::string> names_in(int folder, const std::string& path) {
  const Fd listing(openat(folder, path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  std::vector<std::string> names;
  alignas(dirent64) char buffer[4096];
  for (ssize_t size = 0;
       listing && (size = getdents64(listing.get(), buffer, sizeof buffer)) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(buffer + at);
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
      at += entry->d_reclen;
    }
  }
  return names;
}

std::int64_t number_after(const std::string& text, const char* label) {
  const std::size_t at = text.find(label);
  if (at == std::string::npos) return 0;
  return std::strtoll(text.c_str() + at + std::strlen(label), nullptr, 10);
}

std::vector<std::int64_t> numbers_in(const std::string& text) {
  std::vector<std::int64_t> numbers;
  for (const char* at = text.c_str();;) {
    char* end = nullptr;
    const std::int64_t number = std::strtoll(at, &end, 10);
    if (end == at) return numbers;
    numbers.push_back(number);
    at = end;
  }
}

void make_parents(int folder, const std::string& path) {
  for (std::size_t end = 0; (end = path.find('/', end + 1)) != std::string::npos;) {
    const std::string parent = path.substr(0, end);
    if (mkdirat(folder, parent.c_str(), 0755) != 0 && errno != EEXIST)
      check(-1, "create " + parent);
  }
}

bool kernel_is_at_least(const char* release) {
  utsname system{};
  return uname(&system) == 0 && strverscmp(system.release, release) >= 0;
}

void close_from(int first) {
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
  rlimit files{};  // before Linux 5.9
  getrlimit(RLIMIT_NOFILE, &files);
  const auto end = static_cast<int>(std::min<rlim_t>(files.rlim_cur, 1 << 16));
  for (int fd = first; fd < end; ++fd) close(fd);
}

}  // namespace grader::helper
