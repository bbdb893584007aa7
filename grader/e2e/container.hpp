#pragma once

#include <string>
#include <vector>

#include "support/base/files.hpp"

namespace grader::e2e {

/// What a command's surroundings withhold from it.
enum class Container {
  none,
  docker,      ///< namespace calls and most of root's powers, as Docker does by default
  old_docker,  ///< Landlock too, as on a kernel without it
  gvisor,      ///< and seccomp's listener
};

/// For a child between fork and exec. False on failure.
bool enter(Container container);

/// Version 1 cgroups beneath this process's own that belong to `owner`, as an administrator would
/// delegate them. Destroying them is a test that nothing was left inside.
class DelegatedCgroups {
 public:
  /// Whether this process can make them.
  static bool possible();

  explicit DelegatedCgroups(uid_t owner);
  DelegatedCgroups(const DelegatedCgroups&) = delete;
  DelegatedCgroups& operator=(const DelegatedCgroups&) = delete;
  ~DelegatedCgroups();

  void limit_memory(Bytes limit) const;

  /// For a child between fork and exec. False on failure.
  bool join() const;

 private:
  std::vector<fs::path> folders_;
  std::vector<Fd> entrances_;
};

}  // namespace grader::e2e
