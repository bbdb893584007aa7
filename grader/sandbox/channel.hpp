#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/base/fd.hpp"

namespace grader {

/// Turns the `fields` of a protocol message into bytes.
struct WireWriter {
  std::string bytes;

  void operator()(const auto&... values) { (put(values), ...); }

  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void put(const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void put(const std::string& text) {
    put(text.size());
    bytes += text;
  }
  void put(const std::vector<std::string>& texts) {
    put(texts.size());
    for (const std::string& text : texts) put(text);
  }
};

/// The reverse of WireWriter.
struct WireReader {
  std::string_view bytes;

  void operator()(auto&... values) { (get(values), ...); }

  std::string_view take(std::size_t size) {
    if (size > bytes.size()) throw std::runtime_error("the sandbox helper is from another build");
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
  }
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void get(T& value) {
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
  }
  void get(std::string& text) {
    std::size_t size = 0;
    get(size);
    text = take(size);
  }
  void get(std::vector<std::string>& texts) {
    std::size_t size = 0;
    for (get(size); size > 0; --size) get(texts.emplace_back());
  }
};

/// One end of a packet socket that carries protocol messages and descriptors.
class Channel {
 public:
  explicit Channel(Fd socket) : socket_(std::move(socket)) {}

  int fd() const { return socket_.get(); }

  /// False if the other end has gone or the message is too large.
  template <typename Packet>
  bool send(Packet packet, const std::vector<int>& descriptors = {}) const {
    WireWriter writer;
    packet.fields(writer);
    return send_bytes(writer.bytes, descriptors);
  }

  /// Sends a descriptor alone. Allocates nothing.
  bool send_descriptor(int descriptor) const { return send_bytes("+", {&descriptor, 1}); }

  /// Empty if the other end has gone.
  Fd receive_descriptor() const;

  /// Empty if the other end has gone.
  template <typename Packet>
  std::optional<Packet> receive(std::vector<Fd>* descriptors = nullptr) const {
    const std::string bytes = receive_bytes(descriptors);
    if (bytes.empty()) return std::nullopt;
    WireReader reader{bytes};
    Packet packet;
    packet.fields(reader);
    return packet;
  }

 private:
  bool send_bytes(std::string_view bytes, std::span<const int> descriptors) const;
  std::string receive_bytes(std::vector<Fd>* descriptors) const;

  Fd socket_;
};

}  // namespace grader
