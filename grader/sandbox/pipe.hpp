#pragma once

#include <functional>
#include <string_view>

#include "support/base/fd.hpp"

namespace grader {

/// A pipe whose ends a sandboxed program of any user id may be given.
struct Pipe {
  /// Throws JudgeError.
  Pipe();

  int unread() const;

  /// Until every writer has closed it.
  void for_each_piece(const std::function<void(std::string_view)>& visit) const;

  /// Stands in for a reader that has ended.
  void drain() const;

  Fd reader;
  Fd writer;
};

}  // namespace grader
