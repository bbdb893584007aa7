#include "sandbox/helper/probe.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>

#include "support/base/fd.hpp"

namespace grader::helper {
namespace {

constexpr long mebibyte = 1 << 20;

bool connect_to_loopback(long port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  address.sin_port = htons(static_cast<std::uint16_t>(port));
  const Fd client(socket(AF_INET, SOCK_STREAM, 0));
  return client &&
         connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

bool write_mebibytes(int fd, long count) {
  const std::string block(mebibyte, 'x');
  while (count > 0 && write(fd, block.data(), block.size()) == mebibyte) --count;
  return count == 0;
}

bool write_files(long count) {
  for (; count > 0; --count) {
    const Fd file(open(std::to_string(count).c_str(), O_WRONLY | O_CREAT, 0600));
    if (!write_mebibytes(file.get(), 1)) return false;
  }
  return true;
}

bool touch_memory(long mebibytes) {
  const auto size = static_cast<std::size_t>(mebibytes * mebibyte);
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory != MAP_FAILED && std::memset(memory, 1, size) != nullptr;
}

bool start_threads(long count) {
  const auto rest = [](void* /*unused*/) -> void* {
    sleep(2);
    return nullptr;
  };
  for (pthread_t thread{}; count > 0; --count) {
    if (pthread_create(&thread, nullptr, rest, nullptr) != 0) return false;
  }
  return sleep(1) == 0;
}

bool spin(long seconds) {
  while (std::clock() < seconds * CLOCKS_PER_SEC) continue;
  return true;
}

bool attempt(std::string_view what, const char* argument) {
  const long number = std::strtol(argument, nullptr, 10);
  if (what == "read") return Fd(open(argument, O_RDONLY)).get() >= 0;
  if (what == "connect") return connect_to_loopback(number);
  if (what == "signal") return number > 1 && kill(static_cast<pid_t>(number), 0) == 0;
  if (what == "spin") return spin(number);
  if (what == "sleep") return sleep(static_cast<unsigned>(number)) == 0;
  if (what == "allocate") return touch_memory(number);
  if (what == "print") return write_mebibytes(STDOUT_FILENO, number);
  if (what == "threads") return start_threads(number);
  if (what == "files") return write_files(number);
  std::abort();
}

}  // namespace

int probe(std::string_view what, const char* argument) {
  return attempt(what, argument) ? 0 : 1;
}

}  // namespace grader::helper
