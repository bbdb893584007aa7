#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "support/base/units.hpp"

namespace grader::helper {

std::vector<pid_t> children_of(pid_t parent);

/// Of all its threads, living or ended. 0 if it has gone.
Duration cpu_time_of(pid_t pid);

/// The state of the process or thread with that folder in /proc, such as `R` or `S`; 0 if it has
/// gone.
char state_of(const std::string& folder);

/// What all the processes of a run are using at one moment.
struct Sample {
  Duration cpu{};  ///< includes processes seen earlier that have ended since
  Bytes resident;
  Bytes page_tables;
  Bytes stack;  ///< the largest main stack, touched or not
  int tasks = 0;
  int processes = 0;
  bool ready = false;  ///< one of their threads is running, or waits for a processor or the disk
};

/// Measures the descendants of a process through /proc.
class Census {
 public:
  /// Pages that processes share are counted once only when counting them for each would pass
  /// `memory_limit`, since that is slow.
  Census(pid_t parent, Bytes memory_limit) : parent_(parent), memory_limit_(memory_limit) {}

  Sample take();

 private:
  pid_t parent_;
  Bytes memory_limit_;
  std::map<pid_t, Duration> cpu_;
};

}  // namespace grader::helper
