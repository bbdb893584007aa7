#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>

#include "support/base/blob.hpp"
#include "support/base/text.hpp"

namespace grader {

/// A space that does not end a line.
constexpr bool is_blank(char c) {
  return c != '\n' && is_space(c);
}

inline std::size_t common_prefix(std::string_view a, std::string_view b) {
  const std::size_t size = std::min(a.size(), b.size());
  std::size_t at = 0;
  for (constexpr std::size_t block = 32; at + block <= size; at += block) {
    if (std::memcmp(a.data() + at, b.data() + at, block) != 0) break;
  }
  while (at < size && a[at] == b[at]) ++at;
  return at;
}

/// How many bytes in a row just before `offset` are `counted`.
inline std::int64_t run_before(const Blob& text, std::int64_t offset, bool (*counted)(char)) {
  constexpr std::int64_t step = 4096;
  for (std::int64_t end = offset; end > 0; end -= step) {
    const std::string piece = text.read(std::max<std::int64_t>(end - step, 0), std::min(end, step));
    const auto other = std::find_if_not(piece.rbegin(), piece.rend(), counted);
    if (other != piece.rend()) return offset - end + (other - piece.rbegin());
  }
  return offset;
}

/// Reads a Blob forwards through a fixed buffer.
class Cursor {
 public:
  static constexpr int end = -1;

  explicit Cursor(const Blob& blob, std::int64_t start = 0) : blob_(blob), loaded_(start) {}

  /// The bytes at hand; empty only at the end.
  std::string_view window() {
    if (rest_.empty() && !exhausted_) {
      rest_ = {buffer_.get(), blob_.read_into(buffer_.get(), capacity, loaded_)};
      loaded_ += std::ssize(rest_);
      exhausted_ = rest_.size() < capacity;
    }
    return rest_;
  }

  int peek() { return window().empty() ? end : static_cast<unsigned char>(rest_[0]); }

  /// At most the size of the window.
  void advance(std::size_t count) { rest_.remove_prefix(count); }

  template <typename Predicate>
  void skip_while(Predicate skipped) {
    while (!window().empty() && skipped(rest_[0])) advance(1);
  }

  std::int64_t offset() const { return loaded_ - std::ssize(rest_); }

 private:
  static constexpr std::size_t capacity = 1 << 16;

  const Blob& blob_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(capacity);
  std::string_view rest_;
  std::int64_t loaded_;
  bool exhausted_ = false;
};

}  // namespace grader
