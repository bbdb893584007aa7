#pragma once

#include "language/submission.hpp"

namespace grader {

struct Forbidden {
  Strings headers;  ///< such as `algorithm`, `heapq` or `java.util.PriorityQueue`
  Strings calls;    ///< such as `std::sort`, `Arrays.sort` or `sorted`
};

struct Breach {
  std::string file;
  int line = 0;
  Message message;
};

/// The first use of each in each file. A name that the submission defines is its own, unless it is
/// written with the library's qualifier.
std::vector<Breach> breaches_of(const Forbidden& forbidden, const Submission& submission);

}  // namespace grader
