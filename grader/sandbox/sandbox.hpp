#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include "sandbox/bundle.hpp"
#include "sandbox/cgroup_lease.hpp"
#include "sandbox/filter.hpp"
#include "sandbox/gate.hpp"
#include "sandbox/outcome.hpp"
#include "support/base/files.hpp"
#include "support/base/once.hpp"
#include "support/base/record_names.hpp"
#include "support/base/text.hpp"

namespace grader {

inline NameTable<SandboxMode> name_table(SandboxMode) {
  using enum SandboxMode;
  return {{namespaces, "namespaces"}, {landlock, "landlock"}, {uid, "uid"}, {none, "none"}};
}

/// Strongest first.
inline constexpr std::array protecting_modes{SandboxMode::namespaces, SandboxMode::landlock,
                                             SandboxMode::uid};

/// `v1`, `v2` or `none`.
std::string cgroup_name(int version);

/// What a run may see and do. Runs with equal confinement can share a helper.
struct Confinement {
  Policy policy = Policy::program;
  Strings visible;

  bool operator==(const Confinement&) const = default;
};

/// What a run hands back besides its standard output.
enum class Returns {
  nothing,
  descriptor,  ///< what it writes to descriptor 3
  files,       ///< its folder `out`, as a packed bundle; standard output then joins standard error
  feedback,    ///< that folder, however it ends
  everything,  ///< its whole working folder, likewise
};

/// A file too large to copy for each run. A compiler finds it in its working folder.
struct Attachment {
  std::string name;
  Blob file;  ///< open for reading; its mode must let everyone read it and nobody write it
};

/// How a run is timed.
struct Timing {
  Duration overtime{};  ///< it may go on this long past its CPU limit, to show how near it came
  bool alone = false;   ///< no other run of this sandbox goes on meanwhile
};

struct RunRequest {
  Confinement confinement;
  Bundle bundle;
  Strings command;      ///< starts with an absolute path, or with a file in program_folder
  Strings environment;  ///< NAME=value, added to a fixed few; `{work}` is the working folder
  RunLimits limits;
  Blob input = Blob::of("");  ///< must be sealed
  Returns returns = Returns::nothing;
  Timing timing{};
  std::optional<Attachment> attachment{};
  /// It starts with these, on top of its disk limit. A name that ends with `/` is a folder's.
  std::map<std::string, Blob> working_files{};
  std::string result_name{};  ///< a file there that stands for descriptor 3
};

/// What held up a program that reached its wall limit in a conversation.
enum class Holdup {
  unknown,
  flood,     ///< it wrote much faster than the partner read
  deadlock,  ///< each side was waiting for the other
  partner,   ///< the partner had long been silent, and was not waiting for the program
};

struct RunResult {
  Outcome outcome = Outcome::finished;
  Usage usage;
  Blob output;
  Blob returned;             ///< the same as `output` if nothing else was asked for
  std::string errors;        ///< start and end of standard error, without the program folder's path
  bool had_company = false;  ///< other runs of this sandbox went on meanwhile
  int runs = 1;              ///< more if the machine starved the first

  // Only after a conversation:
  std::shared_ptr<const RunResult> partner{};
  bool partner_first = false;  ///< the partner ended without having seen the end of its input
  Holdup holdup = Holdup::unknown;
};

struct SandboxSettings {
  fs::path helper;
  std::optional<SandboxMode> mode;  ///< empty for the strongest that works, never `none`
  std::vector<fs::path> secrets;    ///< folders that must not lie beneath a visible path
  bool cgroups = true;
  int highest_landlock_abi = 1000;
};

/// Runs programs through a pool of helper processes, started on demand. Safe to share between
/// threads. When it is destroyed, no process or file of any run is left.
class Sandbox {
 public:
  explicit Sandbox(SandboxSettings settings);
  ~Sandbox();

  /// A run that the machine is too busy to time is repeated alone. Throws JudgeError if that does
  /// not help or the run could not be set up, and Cancelled if `stop` ended it.
  RunResult run(const RunRequest& request, const std::stop_token& stop);

  /// As `run`, but standard output is thrown away, and so has no limit.
  RunResult run_unheard(const RunRequest& request, const std::stop_token& stop);

  /// Runs two programs, each one's output being the other's input. If the partner ends first and
  /// `is_final` says so of its result, the program is ended too, and counts as finished unless its
  /// CPU time had run out.
  RunResult converse(const RunRequest& request, const RunRequest& partner,
                     const std::function<bool(const RunResult&)>& is_final,
                     const std::stop_token& stop);

  /// Starts a helper for `confinement` if none is idle, which settles the mode, and describes it.
  HelperReady prepare(const Confinement& confinement);

  /// The time that its runs have taken so far, those in progress too, without their waits for a
  /// processor.
  Duration time_worked() const { return Duration(worked_); }

 private:
  struct Helper;
  struct Wiring;

  /// Lets `attempt` through the gate, and again if it is starved.
  RunResult admit(const Timing& timing, const std::function<RunResult()>& attempt,
                  const std::stop_token& stop);

  /// A cancelled run is returned, not thrown. After a throw the helper is of no more use.
  RunResult exchange(const Helper& helper, const RunRequest& request, Wiring wiring,
                     const std::stop_token& stop);
  RunResult exchange(const RunRequest& request, Fd output, const std::stop_token& stop);
  RunResult converse_once(const RunRequest& request, const RunRequest& partner,
                          const std::function<bool(const RunResult&)>& is_final,
                          const std::stop_token& stop);
  std::unique_ptr<Helper> acquire(const Confinement& confinement);
  void release(std::unique_ptr<Helper> helper);
  std::unique_ptr<Helper> start(const Confinement& confinement, SandboxMode mode);
  void refuse_visible_secrets(const Confinement& confinement) const;
  void refuse_public_secrets() const;
  CgroupHome cgroup_home();

  SandboxSettings settings_;
  std::once_flag leased_;
  std::optional<CgroupLease> lease_;  ///< ends after the helpers, whose cgroups lie within it
  Gate gate_;
  std::atomic<Duration::rep> worked_ = 0;
  OncePerKey<Filters> filters_;
  std::mutex mutex_;
  std::list<std::unique_ptr<Helper>> idle_;
};

}  // namespace grader
