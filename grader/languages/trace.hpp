#pragma once

// For reading the stack that a runtime prints as an exception ends a program.

#include <functional>
#include <span>

#include "languages/submission.hpp"

namespace grader {

/// A line of one of the author's own files.
struct Place {
  const SourceFile* file = nullptr;
  int line = 0;

  bool operator==(const Place&) const = default;
};

struct Trace {
  std::string_view heading;  ///< the exception and its message
  std::vector<Place> stack;  ///< the innermost frame first; empty if there is no trace
  std::string kind{};        ///< if it is not the heading up to its first colon
};

using Lines = std::span<const std::string_view>;

/// From the last line that `starts` on. Empty if there is none.
Lines from_last(Lines lines, const std::function<bool(std::string_view)>& starts);

/// Those of the frames that name one of the author's files, then `separator`, then a line of it.
std::vector<Place> places_in(Lines frames, const Submission& submission,
                             const std::string& separator = ":");

/// `java.lang.Error: why` without `java.lang.`.
std::string_view without_package(std::string_view heading);

/// The number that `text` starts with, or 0.
int leading_number(std::string_view text);

}  // namespace grader
