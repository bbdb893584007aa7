#include "sandbox/channel.hpp"

#include <sys/socket.h>

#include <cerrno>

namespace grader {
namespace {

constexpr std::size_t most_descriptors = 8;

struct ControlBuffer {
  alignas(cmsghdr) char bytes[CMSG_SPACE(most_descriptors * sizeof(int))] = {};
};

}  // namespace

bool Channel::send_bytes(std::string_view bytes, std::span<const int> descriptors) const {
  iovec data{const_cast<char*>(bytes.data()), bytes.size()};
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  ControlBuffer control;
  if (descriptors.size() > most_descriptors) return false;
  if (!descriptors.empty()) {
    const std::size_t size = descriptors.size() * sizeof(int);
    message.msg_control = control.bytes;
    message.msg_controllen = CMSG_SPACE(size);
    auto* header = reinterpret_cast<cmsghdr*>(control.bytes);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(size);
    std::memcpy(CMSG_DATA(header), descriptors.data(), size);
  }
  return TEMP_FAILURE_RETRY(sendmsg(fd(), &message, MSG_NOSIGNAL)) >= 0;
}

Fd Channel::receive_descriptor() const {
  std::vector<Fd> received;
  receive_bytes(&received);
  return received.empty() ? Fd() : std::move(received.front());
}

std::string Channel::receive_bytes(std::vector<Fd>* descriptors) const {
  const ssize_t size = TEMP_FAILURE_RETRY(recv(fd(), nullptr, 0, MSG_PEEK | MSG_TRUNC));
  if (size <= 0) return {};
  std::string bytes(static_cast<std::size_t>(size), '\0');
  iovec data{bytes.data(), bytes.size()};
  ControlBuffer control;
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  message.msg_control = control.bytes;
  message.msg_controllen = sizeof control.bytes;
  if (TEMP_FAILURE_RETRY(recvmsg(fd(), &message, MSG_CMSG_CLOEXEC)) != size) return {};
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    for (std::size_t at = 0; CMSG_LEN(at) < header->cmsg_len; at += sizeof(int)) {
      int received = -1;
      std::memcpy(&received, CMSG_DATA(header) + at, sizeof received);
      Fd owned(received);
      if (descriptors != nullptr) descriptors->push_back(std::move(owned));
    }
  }
  return bytes;
}

}  // namespace grader
