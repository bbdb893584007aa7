#include "support/base/blob.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

#include "support/base/error.hpp"

namespace grader {
namespace {

void require_data(bool succeeded, const char* call) {
  if (succeeded) return;
  throw JudgeError(tr("cannot handle a test's data ({}: {})", call, reason()));
}

}  // namespace

Blob Blob::writable() {
  Fd fd(memfd_create("grader", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  require_data(fd.get() >= 0, "memfd_create");
  return Blob(std::move(fd));
}

Blob Blob::of(std::string_view bytes) {
  Blob blob = writable();
  blob.append(bytes);
  blob.seal();
  return blob;
}

std::int64_t Blob::size() const {
  struct stat status{};
  require_data(fstat(fd(), &status) == 0, "fstat");
  return status.st_size;
}

std::size_t Blob::read_into(char* buffer, std::size_t length, std::int64_t offset) const {
  std::size_t done = 0;
  while (done < length) {
    const ssize_t count =
        pread(fd(), buffer + done, length - done, offset + static_cast<off_t>(done));
    if (count == 0) break;
    if (count < 0 && errno == EINTR) continue;
    require_data(count > 0, "read");
    done += static_cast<std::size_t>(count);
  }
  return done;
}

std::string Blob::read(std::int64_t offset, std::int64_t length) const {
  const std::int64_t available = std::max<std::int64_t>(size() - offset, 0);
  std::string bytes(static_cast<std::size_t>(std::min(length, available)), '\0');
  bytes.resize(read_into(bytes.data(), bytes.size(), offset));
  return bytes;
}

void Blob::for_each_piece(const std::function<void(std::string_view)>& visit,
                          std::int64_t offset) const {
  constexpr std::size_t piece = 1 << 16;
  const auto buffer = std::make_unique_for_overwrite<char[]>(piece);
  for (std::size_t count = piece; count == piece; offset += piece) {
    count = read_into(buffer.get(), piece, offset);
    if (count > 0) visit({buffer.get(), count});
  }
}

void Blob::append(std::string_view bytes) const {
  require_data(write_all(fd(), bytes), "write");
}

void Blob::seal() const {
  if (const int seals = fcntl(fd(), F_GET_SEALS); seals > 0 && (seals & F_SEAL_WRITE) != 0) return;
  constexpr int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
  require_data(fcntl(fd(), F_ADD_SEALS, seals) == 0, "seal");
}

Fd Blob::reopen() const {
  Fd copy(open(fmt::format("/proc/self/fd/{}", fd()).c_str(), O_RDONLY | O_CLOEXEC));
  require_data(copy.get() >= 0, "open /proc/self/fd");
  return copy;
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(fd, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

}  // namespace grader
