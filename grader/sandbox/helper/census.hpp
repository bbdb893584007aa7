#pragma once

#include <sys/types.h>

#include <map>
#include <vector>

#include "base/units.hpp"

namespace grader::helper {

std::vector<pid_t> children_of(pid_t parent);

/// What all the processes of a run are using at one moment.
struct Sample {
  Duration cpu{};  ///< includes processes seen earlier that have ended since
  Bytes resident;
  Bytes page_tables;
  Bytes stack;  ///< the largest main stack, touched or not
  int tasks = 0;
  int processes = 0;
};

/// Measures the helper's descendants through /proc.
class Census {
 public:
  /// `stub` is left out, if not 0. Pages that processes share are counted once only when counting
  /// them for each would pass `memory_limit`, since that is slow.
  Census(pid_t stub, Bytes memory_limit) : stub_(stub), memory_limit_(memory_limit) {}

  Sample take();

  /// The longest that a thread alive at the last sample has waited for a processor.
  Duration longest_wait() const;

 private:
  pid_t stub_;
  Bytes memory_limit_;
  std::vector<pid_t> alive_;
  std::map<pid_t, Duration> cpu_;
};

}  // namespace grader::helper
