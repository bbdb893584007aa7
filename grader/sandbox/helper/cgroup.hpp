#pragma once

#include <string>
#include <vector>

#include "sandbox/protocol.hpp"
#include "support/base/fd.hpp"

namespace grader::helper {

/// The cgroup that a helper's runs join, one after another. It holds back what sampling would see
/// too late or not at all: a flood of tasks, and memory kept in the kernel. It is reached through
/// descriptors alone, so it stays usable from a private root.
class Cgroup {
 public:
  /// Has version 0, and does nothing, if `home` is empty or does not let it in.
  explicit Cgroup(const CgroupHome& home);

  int version() const { return version_; }

  /// Removes the cgroup, for a helper whose runs turn out to be unable to join it.
  void abandon();

  /// The folder for CLONE_INTO_CGROUP, or -1.
  int folder() const { return version_ == 2 ? leaves_.front().own.get() : -1; }

  /// The files to which a process writes "0" in order to join.
  std::vector<int> entrances() const;

  void limit(const RunLimits& limits);

  /// Whether the kernel has killed for want of memory since the last call.
  OutOfMemory take_kills();

 private:
  struct Leaf {
    Fd parent;
    std::string name;
    Fd own;
    Fd entrance;

    Leaf(const std::string& home, const char* entrance_name);
    Leaf(Leaf&&) = default;
    ~Leaf();
  };

  void create(const CgroupHome& home);

  int version_ = 0;
  std::vector<Leaf> leaves_;  ///< for memory, and last for pids; version 2 has one for both
  Fd usage_;
  Fd kills_;
  Fd refusals_;
  Bytes ceiling_;
  int tasks_ = 0;
  std::int64_t killed_ = 0;
  std::int64_t refused_ = 0;
};

}  // namespace grader::helper
