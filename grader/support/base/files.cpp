#include "support/base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/base/encoding.hpp"
#include "support/base/error.hpp"
#include "support/base/hash.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

InputError unreadable(const fs::path& path, int error) {
  return InputError(tr("cannot read {}: {}", path.string(), reason(error)));
}

}  // namespace

Blob open_file(const fs::path& path) {
  Fd fd(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  struct stat status{};
  if (!fd || fstat(fd.get(), &status) != 0) throw unreadable(path, errno);
  if (!S_ISREG(status.st_mode)) {
    throw InputError(tr("{} is not a regular file", path.string()));
  }
  return Blob(std::move(fd));
}

std::string read_file(const fs::path& path, Bytes limit) {
  // Opening without blocking makes a named pipe that nobody writes to read as empty.
  const Fd fd(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (!fd || fcntl(fd.get(), F_SETFL, 0) != 0) throw unreadable(path, errno);
  std::string bytes;
  std::array<char, 1 << 14> buffer{};
  while (const ssize_t count = read(fd.get(), buffer.data(), buffer.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw unreadable(path, errno);
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
    if (std::ssize(bytes) > limit.count) {
      throw InputError(tr("{} is too large: the limit is {}", path.string(), to_string(limit)));
    }
  }
  return bytes;
}

std::string read_text_file(const fs::path& path, Bytes limit, const Encoding& encoding) {
  return decode_text(read_file(path, limit), encoding, verbatim(path));
}

std::error_code try_replace_file(const fs::path& path, const std::function<bool(int)>& write) {
  const fs::path temporary = path.parent_path() / (".new-" + random_name());
  Fd fd(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (fd && write(fd.get()) && close(fd.release()) == 0 &&
      rename(temporary.c_str(), path.c_str()) == 0) {
    return {};
  }
  const std::error_code error(errno, std::generic_category());
  unlink(temporary.c_str());
  return error;
}

void write_file(const fs::path& path, std::string_view bytes) {
  stream_file(path, [&](const Sink& put) { put(bytes); });
}

Blob nameless_file() {
  std::error_code ignored;
  Fd fd(open(fs::temp_directory_path(ignored).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
  return fd ? Blob(std::move(fd)) : Blob::writable();
}

void stream_file(const fs::path& path, const std::function<void(const Sink&)>& produce) {
  std::exception_ptr thrown;
  const auto write = [&](int fd) {
    int failure = 0;
    try {
      produce([&](std::string_view bytes) {
        if (failure == 0 && !write_all(fd, bytes)) failure = errno;
      });
    } catch (...) {
      thrown = std::current_exception();
      failure = ECANCELED;
    }
    errno = failure;
    return failure == 0;
  };
  std::error_code error;
  if (!fs::exists(path, error) || is_file(path)) {
    error = try_replace_file(resolve(path), write);
  } else if (const Fd device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
             !device || !write(device.get())) {
    error.assign(errno, std::generic_category());
  }
  if (thrown) std::rethrow_exception(thrown);
  if (!error) return;
  throw InputError(tr("cannot write {}: {}", path.string(), error.message()));
}

void make_folders(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error) return;
  throw InputError(tr("cannot create the folder {}: {}", path.string(), error.message()));
}

void create_file(const fs::path& path, std::string_view bytes) {
  make_folders(fs::absolute(path).parent_path());
  const Fd file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file && write_all(file.get(), bytes)) return;
  const std::string cause = reason();
  if (file) unlink(path.c_str());
  throw InputError(tr("cannot write {}: {}", path.string(), cause));
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> entries;
  for (const std::string& name : list_names(folder)) entries.push_back(folder / name);
  return entries;
}

Strings list_names(const fs::path& folder) {
  Strings names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with('.') && name != "__MACOSX") names.push_back(name);
  }
  if (error) throw unreadable(folder, error.value());
  std::sort(names.begin(), names.end(), natural_less);
  return names;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

fs::path resolve(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  fs::path resolved = fs::weakly_canonical(absolute, error);
  if (error) resolved = absolute.lexically_normal();
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

bool is_beneath(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool is_public(const fs::path& path) {
  for (const fs::path& route : {path, resolve(path)}) {
    fs::path step;
    for (const fs::path& name : route) {
      step /= name;
      struct stat status{};
      if (stat(step.c_str(), &status) != 0) return false;
      if ((status.st_mode & (S_ISDIR(status.st_mode) ? S_IXOTH : S_IROTH)) == 0) return false;
    }
  }
  return true;
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace grader
