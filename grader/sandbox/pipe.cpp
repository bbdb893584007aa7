#include "sandbox/pipe.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <array>

#include "support/base/error.hpp"

namespace grader {

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw JudgeError(tr("cannot create a pipe: {}", reason()));
  }
  reader = Fd(ends[0]);
  writer = Fd(ends[1]);
  fchmod(reader.get(), 0666);  // so that another user id can open /dev/stdin
}

int Pipe::unread() const {
  int bytes = 0;
  return ioctl(reader.get(), FIONREAD, &bytes) == 0 ? bytes : 0;
}

void Pipe::for_each_piece(const std::function<void(std::string_view)>& visit) const {
  std::array<char, 1 << 16> buffer{};
  for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);) {
    count = read(reader.get(), buffer.data(), buffer.size());
    if (count > 0) visit({buffer.data(), static_cast<std::size_t>(count)});
  }
}

void Pipe::drain() const {
  for_each_piece([](std::string_view /*piece*/) {});
}

}  // namespace grader
