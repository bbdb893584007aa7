#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/channel.hpp"

namespace grader::helper {

struct ResourceLimit {
  int resource;
  rlimit value;
};

/// All that a child needs between clone and exec. It shares the helper's memory until then, so
/// nothing is left to allocate.
struct LaunchPlan {
  bool namespaces = false;
  std::optional<uid_t> run_as;
  std::array<int, 4> descriptors{-1, -1, -1, -1};  ///< become 0 to 3; all must be above 4
  int executable = -1;                             ///< or else arguments[0] is a path
  int ruleset = -1;
  int cgroup = -1;                    ///< a version 2 folder to start in
  std::vector<int> cgroup_entrances;  ///< to join by, if the child did not start there
  bool brokered = false;              ///< its opens wait for the helper
  std::string folder;
  std::string filter;
  std::vector<ResourceLimit> limits;
  std::vector<std::string> arguments;  ///< empty for a rehearsal, which stops short of exec
  std::vector<std::string> environment;
};

struct Exit {
  int status = 0;
  rusage usage{};  ///< of the program and all its descendants that have ended
};

/// One started program. With namespaces, its parent is a stub that serves as the namespace's init,
/// because the kernel shields process 1 from its own signals, abort() among them.
class Launch {
 public:
  static constexpr const char* joining_step = "join the cgroup";
  static constexpr const char* listening_step = "listen to the program";

  /// Returns once the program has been executed. Throws std::system_error if a step failed.
  explicit Launch(LaunchPlan plan);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();

  /// The helper's child: the program, or its stub.
  pid_t child() const { return child_; }
  bool has_stub() const { return plan_.namespaces; }

  /// Where a brokered program's calls arrive, or -1.
  int listener() const { return listener_.get(); }

  /// Readable once the stub alone is left, which is sooner than its namespaces are gone; or -1.
  int emptied() const { return emptied_.get(); }

  /// Whether the program has ended. Does not block.
  bool ended();

  /// Ends the program if it still runs, and all that it started. On return, nothing is left but
  /// perhaps the stub, for which the destructor waits.
  Exit finish();

 private:
  static int run_stub(void* self);
  static int run_program(void* self);
  pid_t start_program();
  bool join_cgroup();
  bool hand_over_listener();
  bool prepare_program();
  Exit reap();
  bool step(bool succeeded, const char* name);

  LaunchPlan plan_;
  std::vector<char*> arguments_;
  std::vector<char*> environment_;
  pid_t child_ = -1;
  bool reaped_ = false;
  Fd emptied_;
  bool is_empty_ = false;
  bool started_in_cgroup_ = false;
  std::optional<Channel> listener_outlet_;
  Fd listener_;

  // Written by the stub and the child, through the shared memory.
  const char* failed_step_ = nullptr;
  int failure_ = 0;
  std::optional<Exit> exit_;
};

}  // namespace grader::helper
