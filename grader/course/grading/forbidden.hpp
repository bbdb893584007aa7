#pragma once

#include "languages/submission.hpp"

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

/// The first use of each in each file. A call is the submission's own if it fits a function
/// that the submission defines, and is not written with the library's qualifier.
std::vector<Breach> breaches_of(const Forbidden& forbidden, const Submission& submission);

}  // namespace grader
