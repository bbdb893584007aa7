#pragma once

// What the grader and its sandbox helper say to each other. Both are built from this file, and a
// helper from another build is refused, so the format need not be stable.

#include <cstdint>
#include <string>
#include <vector>

#include "support/base/units.hpp"

namespace grader {

constexpr std::uint32_t protocol_version = 7;

/// Where a run finds its bundle's files, from its working folder.
constexpr const char* program_folder = "../program";

/// A bundle's files beneath this are copied to the working folder for each run.
constexpr const char* working_prefix = "grader-work/";

/// The only writable place in a private root. /tmp and /dev/shm lead here.
constexpr const char* private_work_folder = "/grader-work";

enum class SandboxMode { namespaces, landlock, uid, none };

/// The cgroup folders in which helpers may make their own. Version 2 has one for both controllers.
struct CgroupHome {
  int version = 0;  ///< 0 for none
  std::string memory;
  std::string pids;
};

constexpr const char* helper_cgroup_prefix = "grader-worker-";

/// Seccomp instructions. Either may be empty.
struct Filters {
  std::string standing;  ///< for the helper itself, and so for all that it starts
  std::string per_run;   ///< added for each run
};

/// What a helper prepares once, for all of its runs.
struct HelperSetup {
  std::uint32_t version = protocol_version;
  SandboxMode mode = SandboxMode::none;
  std::vector<std::string> visible;  ///< readable and executable; nothing else exists
  std::string temporary_folder;      ///< holds the workspace when there is no mount namespace
  Filters filters;
  bool writable = false;     ///< whether runs may create files in their working folder
  bool executable = false;   ///< and run them
  bool change_user = false;  ///< take an unused user id if root can
  int highest_landlock_abi = 0;
  CgroupHome cgroups;

  void fields(auto& wire) {
    wire(version, mode, visible, temporary_folder, filters.standing, filters.per_run, writable,
         executable, change_user, highest_landlock_abi, cgroups.version, cgroups.memory,
         cgroups.pids);
  }
};

/// Stands in a filter for the process id, which is known only at launch.
constexpr std::uint32_t own_pid_placeholder = 0x7e57'0001;

struct HelperReady {
  std::string failure;  ///< the step that failed and why; empty on success
  SandboxMode mode = SandboxMode::none;
  int landlock_abi = 0;
  bool changed_user = false;
  bool checks_opens = false;   ///< the helper opens files for its runs, and only visible ones
  bool sees_requests = false;  ///< it can fill in Usage::largest_request
  int cgroup_version = 0;
  int pid = 0;

  void fields(auto& wire) {
    wire(failure, mode, landlock_abi, changed_user, checks_opens, sees_requests, cgroup_version,
         pid);
  }
};

struct RunLimits {
  Duration cpu{};
  Duration wall{};
  Bytes memory;   ///< resident; the stack may grow as far
  Bytes output;   ///< for standard output, and again for descriptor 3
  Bytes disk;     ///< all files in the working folder together
  int tasks = 0;  ///< processes and threads alive at once
  Bytes stack{};  ///< if it is to be less than `memory`
};

/// The descriptors that come with a HelperRequest, in order. The last may be absent.
enum class Passed { bundle, input, output, result, attachment };

/// Whom a run in a conversation may be waiting for.
struct Peers {
  int helper = 0;                    ///< the process id of the other side's, or 0
  std::vector<std::string> threads;  ///< the grader's that serve the two, as folders of /proc
};

struct HelperRequest {
  bool cancel = false;  ///< stop the run in progress; nothing else is set
  std::string bundle_id;
  std::vector<std::string> command;
  std::vector<std::string> environment;
  RunLimits limits;
  Duration overtime{};         ///< how long it may go on past its CPU limit
  std::string attachment;      ///< the name in the working folder of that descriptor, if any
  bool result_open = false;    ///< `result` is the program's descriptor 3
  std::string result_name;     ///< of a link to that descriptor in the working folder, if any
  bool collect_files = false;  ///< `result` receives the folder `out`
  bool collect_all = false;    ///< or rather the whole working folder
  bool compiles = false;       ///< all output is error output, and a failure leaves no files
  Peers peers;

  void fields(auto& wire) {
    wire(cancel, bundle_id, command, environment, limits, overtime, attachment, result_open,
         result_name, collect_files, collect_all, compiles, peers.helper, peers.threads);
  }
};

/// Why the helper ended a run, if it did.
enum class Intervention { none, cpu, wall, memory, output, tasks, disk, cancelled, starved };

/// Whose want of memory made the kernel kill a process of a run, if it did.
enum class OutOfMemory { no, run, machine };

/// What was observed of one run.
struct Usage {
  Intervention intervention = Intervention::none;
  OutOfMemory out_of_memory = OutOfMemory::no;
  int exit_code = 0;
  int signal = 0;
  Duration cpu{};
  Duration wall{};
  Duration queued{};         ///< the part of `wall` that was spent waiting for a processor
  Duration overhead{};       ///< the helper's own CPU time since its last run
  Bytes largest_request;     ///< of writable memory in one piece, if that was a gibibyte or more
  Bytes peak;                ///< resident memory
  Bytes last_stack;          ///< size of the main stack at the last sample
  Bytes last_heap;           ///< resident memory outside it at the last sample
  Bytes stack_limit;         ///< less than the memory limit if the hard limit forbade more
  Bytes free_disk{-1};       ///< after a failure in a writable folder on the machine's own disk
  bool read_input = false;   ///< whether it read from descriptor 0
  bool late = false;         ///< it passed its CPU limit before any other
  bool approximate = false;  ///< no cgroup bounded it, or `peak` is a sum over processes

  /// The elapsed time that counts against the wall limit.
  Duration charged() const { return wall - queued; }
};

struct HelperReply {
  std::string failure;  ///< set-up failed, so there is no usage
  Usage usage;
  std::string errors;     ///< the start and the end of standard error
  std::string workspace;  ///< absolute path of the program folder's parent, as the run saw it
  bool interim = false;   ///< the run goes on, and `usage` holds its times so far

  void fields(auto& wire) { wire(failure, usage, errors, workspace, interim); }
};

/// A bundle is a run of files, each this header, then the relative name, then the content.
struct BundleEntry {
  std::uint64_t name_size = 0;
  std::uint64_t content_size = 0;
};

}  // namespace grader
