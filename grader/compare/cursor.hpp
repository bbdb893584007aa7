#pragma once

#include <memory>
#include <string_view>

#include "base/blob.hpp"

namespace grader {

/// Reads a Blob forwards through a fixed buffer.
class Cursor {
 public:
  static constexpr int end = -1;

  explicit Cursor(const Blob& blob) : blob_(blob) {}

  /// The bytes at hand; empty only at the end.
  std::string_view window() {
    if (rest_.empty()) {
      rest_ = {buffer_.get(), blob_.read_into(buffer_.get(), capacity, loaded_)};
      loaded_ += std::ssize(rest_);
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
  std::int64_t loaded_ = 0;
};

}  // namespace grader
