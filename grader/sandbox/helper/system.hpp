#pragma once

// Thin wrappers over system calls. A failure throws std::system_error that names the step.

#include <cerrno>
#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "support/base/fd.hpp"

namespace grader::helper {

template <typename Number>
Number check(Number result, const std::string& step) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), step);
  return result;
}

Fd open_at(int folder, const std::string& path, int flags, mode_t mode = 0);

/// The content of a small file such as those in /proc, or "" if it cannot be read.
std::string slurp(const std::string& path);

void write_text(const std::string& path, std::string_view text);

/// The names in a folder, or none if it cannot be read. Links are not followed.
std::vector<std::string> names_in(int folder, const std::string& path = ".");

/// The number that follows `label` in `text`, or 0.
std::int64_t number_after(const std::string& text, const char* label);

/// All the leading numbers of `text`.
std::vector<std::int64_t> numbers_in(const std::string& text);

/// Creates the folders that lead to `path`, which is relative to `folder`.
void make_parents(int folder, const std::string& path);

/// Compares the running kernel's release with one such as "5.14". Allocates nothing.
bool kernel_is_at_least(const char* release);

/// Closes every descriptor from `first` up. Allocates nothing.
void close_from(int first);

}  // namespace grader::helper
