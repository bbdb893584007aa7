#pragma once

#include "support/base/text.hpp"

namespace grader {

/// A pattern of submissions.yaml: `*` stays within one step of a path, and `{a,b}` is either.
class Glob {
 public:
  /// Throws InputError for `**`, `[`, unmatched braces or too many alternatives.
  explicit Glob(const std::string& pattern);

  bool matches(const std::string& path) const;

  /// Whether it matches the path or a folder above it.
  bool covers(std::string path) const;

 private:
  void expand(const std::string& pattern);

  Strings alternatives_;
  std::size_t steps_ = 0;
};

}  // namespace grader
