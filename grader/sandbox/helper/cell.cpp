#include "sandbox/helper/cell.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "sandbox/helper/filtering.hpp"
#include "sandbox/helper/identity.hpp"
#include "sandbox/helper/root.hpp"
#include "sandbox/helper/supervisor.hpp"
#include "sandbox/helper/system.hpp"

namespace grader::helper {
namespace {

rlim_t hard_limit(int resource) {
  rlimit current{};
  getrlimit(resource, &current);
  return current.rlim_max;
}

/// How many processes the kernel has killed for memory, in any cgroup or none.
std::int64_t count_machine_kills() {
  return number_after(slurp("/proc/vmstat"), "\noom_kill ");
}

bool uses_landlock(SandboxMode mode) {
  return mode == SandboxMode::namespaces || mode == SandboxMode::landlock;
}

/// A copy of `fd` that a launching child will not overwrite as it arranges descriptors 0 to 4.
Fd out_of_the_way(int fd) {
  return Fd(check(fcntl(fd, F_DUPFD_CLOEXEC, 5), "copy a descriptor"));
}

}  // namespace

Cell::Cell(HelperSetup setup)
    : setup_(std::move(setup)),
      cgroup_(setup_.cgroups),
      run_as_(setup_.change_user ? unused_id() : std::nullopt),
      user_namespace_(setup_.mode == SandboxMode::namespaces && enter_namespaces(run_as_)),
      workspace_(setup_, run_as_),
      landlock_(uses_landlock(setup_.mode) ? setup_.highest_landlock_abi : 0),
      machine_kills_(count_machine_kills()) {
  if (setup_.mode == SandboxMode::landlock && landlock_.abi() == 0) {
    throw std::runtime_error("this kernel offers no Landlock");
  }
  if (setup_.mode == SandboxMode::uid) {
    if (!run_as_) throw std::runtime_error("only root can change to another user id");
    if (Broker::can_work()) broker_.emplace(*run_as_);
  }
  allow_paths();

  check(prctl(PR_SET_CHILD_SUBREAPER, 1), "become a subreaper");
  check(prctl(PR_SET_DUMPABLE, 0), "hide the helper's memory");
  sigset_t child_changed;
  sigemptyset(&child_changed);
  sigaddset(&child_changed, SIGCHLD);
  signals_ = Fd(check(signalfd(-1, &child_changed, SFD_CLOEXEC), "watch for signals"));

  check(install_filter(setup_.filters.standing) ? 0 : -1, "apply seccomp");
  rehearse();
  if (!broker_) listener_ = listen_to(Listened::large_mappings);
}

void Cell::allow_paths() {
  std::vector<std::string> readable = setup_.visible;
  readable.insert(readable.end(), {workspace_.program_path(), workspace_.work_path()});
  if (broker_) {
    for (const std::string& path : readable) broker_->allow_reading(path);
    for (const char* device : harmless_devices) broker_->allow_writing(device);
    if (setup_.writable) broker_->allow_writing(workspace_.work_path());
  } else {
    for (const std::string& path : readable) landlock_.allow_reading(path);
    for (const char* device : harmless_devices) landlock_.allow_device(device);
    if (setup_.writable) landlock_.allow_writing(workspace_.work_path());
  }
}

/// A cgroup and a broker are given up if a launch fails at them. The grader is told what is left.
void Cell::rehearse() {
  while (true) {
    try {
      const Fd ruleset = new_ruleset(-1);
      const Launch rehearsal(plan(ruleset));
      return;
    } catch (const std::system_error& error) {
      const std::string_view step = error.what();
      if (step.starts_with(Launch::joining_step)) {
        cgroup_.abandon();
      } else if (step.starts_with(Launch::listening_step)) {
        broker_.reset();
      } else {
        throw;
      }
    }
  }
}

HelperReady Cell::readiness() const {
  return {"",
          setup_.mode,
          landlock_.abi(),
          run_as_.has_value(),
          broker_.has_value(),
          broker_ || listener_,
          cgroup_.version(),
          getpid()};
}

Fd Cell::new_ruleset(int attachment) const {
  return landlock_.abi() > 0 ? landlock_.ruleset(attachment) : Fd();
}

LaunchPlan Cell::plan(const Fd& ruleset) const {
  LaunchPlan result;
  result.namespaces = setup_.mode == SandboxMode::namespaces;
  result.run_as = run_as_;
  result.ruleset = ruleset.get();
  result.cgroup = cgroup_.folder();
  result.cgroup_entrances = cgroup_.entrances();
  result.brokered = broker_.has_value();
  result.folder = workspace_.work_path();
  result.filter = setup_.filters.per_run;
  return result;
}

std::vector<ResourceLimit> Cell::resource_limits(const HelperRequest& request) const {
  const RunLimits& limits = request.limits;
  // Besides the run's own tasks, the kernel counts the helper and its stub or, where the user id is
  // shared, all that the user runs. The census enforces the limit; this one stops a sudden flood.
  std::int64_t other_tasks = user_namespace_ && !run_as_ ? 2 : 0;
  // From Linux 5.14 it counts within a user namespace rather than across the machine.
  if (!run_as_ && !(user_namespace_ && kernel_is_at_least("5.14"))) {
    other_tasks = number_after(slurp("/proc/loadavg"), "/") + 256;
  }
  const auto at_most = [](int resource, std::int64_t wanted) {
    const rlim_t value = std::min(static_cast<rlim_t>(wanted), hard_limit(resource));
    return ResourceLimit{resource, {value, value}};
  };
  // Programs often raise their own stack limit, and fail if they may not. Memory still bounds it.
  ResourceLimit stack =
      at_most(RLIMIT_STACK, (limits.stack > Bytes{} ? limits.stack : limits.memory).count);
  stack.value.rlim_max = hard_limit(RLIMIT_STACK);
  return {
      stack,
      at_most(RLIMIT_CPU,
              std::chrono::ceil<std::chrono::seconds>(limits.cpu + request.overtime).count() + 1),
      at_most(RLIMIT_FSIZE, std::max(limits.output, limits.disk).count + 1),
      at_most(RLIMIT_NPROC, limits.tasks + other_tasks + 1),
      at_most(RLIMIT_NOFILE, 256),
      at_most(RLIMIT_SIGPENDING, 1024),
      at_most(RLIMIT_CORE, 1)};  // unlike 0, it also keeps a piped handler from starting
}

OutOfMemory Cell::cause_of_kill(const HelperRequest& request, const HelperReply& reply) {
  if (cgroup_.version() != 0) return cgroup_.take_kills();
  // The machine's count does not say whom it killed, so it is believed only of a run that was. A
  // compiler's driver outlives its child, and reports it.
  const Usage& usage = reply.usage;
  const bool reported = request.compiles && usage.exit_code != 0 &&
                        (strcasestr(reply.errors.c_str(), "killed") != nullptr ||
                         strcasestr(reply.errors.c_str(), "SIGKILL") != nullptr);
  if (usage.intervention != Intervention::none || (usage.signal != SIGKILL && !reported)) {
    return OutOfMemory::no;
  }
  const std::int64_t before = std::exchange(machine_kills_, count_machine_kills());
  return machine_kills_ != before ? OutOfMemory::machine : OutOfMemory::no;
}

void Cell::tidy_up() {
  launch_.reset();
  workspace_.clean();
  tidy_ = true;
}

HelperReply Cell::run(const HelperRequest& request, std::vector<Fd>& passed,
                      const Channel& channel) {
  const auto given = [&](Passed which) { return passed.at(static_cast<std::size_t>(which)).get(); };
  if (!tidy_) tidy_up();
  tidy_ = false;
  workspace_.prepare(request, given(Passed::bundle));

  int ends[2];
  check(pipe2(ends, O_CLOEXEC), "create a pipe");
  const Fd errors(ends[0]);
  Fd errors_sink = out_of_the_way(Fd(ends[1]).get());
  check(fcntl(errors.get(), F_SETFL, O_NONBLOCK), "prepare a pipe");
  fchmod(errors.get(), 0666);  // so that another user id can open /dev/stderr
  const Fd input = out_of_the_way(given(Passed::input));
  Fd output = out_of_the_way(request.compiles ? errors_sink.get() : given(Passed::output));
  const int attachment = request.attachment.empty() ? -1 : given(Passed::attachment);
  const int third = request.result_open ? given(Passed::result) : attachment;
  const Fd result = third < 0 ? Fd() : out_of_the_way(third);
  const Fd executable =
      workspace_.executable() < 0 ? Fd() : out_of_the_way(workspace_.executable());
  const Fd ruleset = new_ruleset(attachment);

  LaunchPlan next = plan(ruleset);
  next.descriptors = {input.get(), output.get(), errors_sink.get(), result.get()};
  next.executable = executable.get();
  next.limits = resource_limits(request);
  next.arguments = request.command;
  next.environment = request.environment;
  for (std::string& setting : next.environment) {
    constexpr std::string_view marker = "{work}";
    const std::size_t at = setting.find(marker);
    if (at != std::string::npos) setting.replace(at, marker.size(), next.folder);
  }

  HelperReply reply;
  reply.workspace = workspace_.base();
  reply.usage.stack_limit.count = static_cast<std::int64_t>(next.limits[0].value.rlim_cur);
  reply.usage.approximate = cgroup_.version() == 0;
  // A sanitizer reads the program's own file for its line numbers.
  std::vector<int> reopenable(next.descriptors.begin(), next.descriptors.end());
  reopenable.push_back(next.executable);
  if (broker_) broker_->set_given(reopenable);
  cgroup_.limit(request.limits);
  Launch& launch = launch_.emplace(std::move(next));
  errors_sink.reset();
  output.reset();
  // So that the other side can learn that the program has closed its output.
  if (request.peers.helper != 0) passed.at(static_cast<std::size_t>(Passed::output)).reset();
  // A project is stopped only if the kernel does not refuse it the next process.
  HelperRequest judged = request;
  judged.limits.tasks += setup_.executable ? 1 : 0;
  supervise(launch, judged, workspace_,
            {channel,
             signals_.get(),
             errors.get(),
             {given(Passed::output), given(Passed::result)},
             broker_ ? launch.listener() : listener_.get(),
             broker_ ? &*broker_ : nullptr},
            reply);

  Usage& usage = reply.usage;
  usage.out_of_memory = cause_of_kill(request, reply);
  usage.read_input = lseek(input.get(), 0, SEEK_CUR) != 0;
  const bool succeeded = usage.exit_code == 0 && usage.signal == 0;
  if (!succeeded && workspace_.needs_measuring()) usage.free_disk = workspace_.available();
  if (request.collect_files && (succeeded || !request.compiles)) {
    const bool fits = workspace_.collect(request.collect_all ? "." : "out", given(Passed::result),
                                         request.limits.disk);
    if (!fits && usage.intervention == Intervention::none) usage.intervention = Intervention::disk;
  }
  return reply;
}

}  // namespace grader::helper
