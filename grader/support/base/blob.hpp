#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "support/base/fd.hpp"

namespace grader {

/// Bytes held by a descriptor, in memory or on disk, so that they can be passed to another process
/// and read in pieces. Copies share the descriptor. Failures throw JudgeError.
class Blob {
 public:
  explicit Blob(Fd fd) : fd_(std::make_shared<Fd>(std::move(fd))) {}

  /// An empty file in memory.
  static Blob writable();

  /// A sealed file in memory.
  static Blob of(std::string_view bytes);

  int fd() const { return fd_->get(); }
  std::int64_t size() const;

  /// Fills `buffer` from `offset` and returns the count, which is short only at the end.
  std::size_t read_into(char* buffer, std::size_t length, std::int64_t offset) const;

  /// Up to `length` bytes from `offset`.
  std::string read(std::int64_t offset, std::int64_t length) const;
  std::string text() const { return read(0, size()); }

  /// Visits everything from `offset` on, in pieces of bounded size.
  void for_each_piece(const std::function<void(std::string_view)>& visit,
                      std::int64_t offset = 0) const;

  void append(std::string_view bytes) const;

  /// Makes a file in memory unchangeable, through this descriptor and every other.
  void seal() const;

  /// A read-only descriptor with a position of its own.
  Fd reopen() const;

 private:
  std::shared_ptr<const Fd> fd_;
};

/// Writes all of `bytes`. On failure returns false and leaves the cause in errno.
bool write_all(int fd, std::string_view bytes);

}  // namespace grader
