#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "support/base/fd.hpp"

namespace grader::helper {

/// The arguments of an `openat` that a run is waiting in.
struct OpenCall {
  pid_t thread;
  int folder;
  std::uint64_t path;  ///< an address in the run's memory
  int flags;
  mode_t mode;
};

struct Opened {
  Fd file;
  int error = 0;
};

/// Opens files on a run's behalf where there is neither a private root nor Landlock. It reads the
/// path once, follows it with the run's own user id, and judges the file that it arrives at, so
/// neither a link nor a second thread can change what is opened.
class Broker {
 public:
  explicit Broker(uid_t run_as) : run_as_(run_as) {}

  /// Whether the kernel lets a parent read its child's memory.
  static bool can_work();

  // A path that does not exist is left out.
  void allow_reading(const std::string& path);
  void allow_writing(const std::string& path);

  /// The files that the next run is given open, and may open again as /dev/stdin and the like.
  void set_given(const std::vector<int>& descriptors);

  /// Throws std::system_error if the run's memory cannot be read.
  Opened open_for(const OpenCall& call) const;

 private:
  bool permits(const Fd& place, bool writing, pid_t thread) const;

  uid_t run_as_;
  std::vector<std::string> readable_;
  std::vector<std::string> writable_;
  std::vector<struct stat> given_;
};

}  // namespace grader::helper
