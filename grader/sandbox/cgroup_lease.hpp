#pragma once

#include "sandbox/protocol.hpp"
#include "support/base/files.hpp"

namespace grader {

/// A place beneath this process's own cgroup where helpers may make theirs, if there is one.
///
/// Version 2 lets a cgroup hold either processes or limited children. A process that is alone in
/// one therefore steps down into a child, and back when the lease ends. A process that is not alone
/// first asks the user's systemd for a scope of its own. Take the lease before starting any child.
class CgroupLease {
 public:
  CgroupLease();
  CgroupLease(const CgroupLease&) = delete;
  CgroupLease& operator=(const CgroupLease&) = delete;
  ~CgroupLease();

  const CgroupHome& home() const { return home_; }

 private:
  CgroupHome home_;
  bool must_step_back_ = false;
};

/// How many processors' worth of time this process's cgroups allow, or 0 if they set no quota.
double processor_quota();

}  // namespace grader
