#include "sandbox/helper/launch.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/eventfd.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <span>

#include "sandbox/helper/census.hpp"
#include "sandbox/helper/clone_into.hpp"
#include "sandbox/helper/filtering.hpp"
#include "sandbox/helper/identity.hpp"
#include "sandbox/helper/landlock.hpp"
#include "sandbox/helper/system.hpp"

namespace grader::helper {
namespace {

enum class StackOwner { stub, program };

/// A stack for a clone. The helper has one launch at a time.
std::span<char> stack_of(StackOwner owner) {
  constexpr std::size_t size = 1 << 16;
  alignas(16) static char stacks[2][size];
  return stacks[static_cast<int>(owner)];
}

void* top_of(std::span<char> stack) {
  return stack.data() + stack.size();
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Orphans come to the helper, which is their subreaper. Only its own children are signalled, so a
/// process id cannot have passed to a stranger.
void end_orphans() {
  while (waitpid(-1, nullptr, WNOHANG | __WALL) >= 0) {
    for (const pid_t orphan : children_of(getpid())) {
      kill(orphan, SIGKILL);
      waitpid(orphan, nullptr, __WALL);
    }
  }
}

}  // namespace

Launch::Launch(LaunchPlan plan)
    : plan_(std::move(plan)),
      arguments_(pointers_to(plan_.arguments)),
      environment_(pointers_to(plan_.environment)) {
  if (plan_.namespaces) {
    // The stub shares errno with the helper, which therefore sleeps until the stub closes this
    // pipe.
    int ends[2];
    check(pipe2(ends, O_CLOEXEC), "create a pipe");
    const Fd started(ends[0]);
    Fd starting(ends[1]);
    emptied_ = Fd(check(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "create an event"));
    child_ = check(clone(run_stub, top_of(stack_of(StackOwner::stub)),
                         CLONE_VM | CLONE_NEWPID | CLONE_NEWNS | SIGCHLD, this),
                   "create a process namespace");
    starting.reset();
    char nothing = 0;
    while (read(started.get(), &nothing, 1) > 0) continue;
  } else if (plan_.brokered) {
    int ends[2];
    check(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends),
          "create a socket");
    const Channel inlet{Fd(ends[0])};
    listener_outlet_.emplace(Fd(ends[1]));
    child_ = check(start_program(), "create a process");
    listener_ = inlet.receive_descriptor();
  } else {
    child_ = check(start_program(), "create a process");
  }
  if (failed_step_ != nullptr) {
    finish();
    throw std::system_error(failure_, std::generic_category(), failed_step_);
  }
}

Launch::~Launch() {
  if (!reaped_) reap();
}

bool Launch::step(bool succeeded, const char* name) {
  if (!succeeded) {
    failed_step_ = name;
    failure_ = errno;
  }
  return succeeded;
}

int Launch::run_stub(void* self) {
  Launch& launch = *static_cast<Launch*>(self);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (!launch.step(mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC | MS_RDONLY,
                         "hidepid=2") == 0,
                   "mount /proc")) {
    return 0;
  }
  const pid_t program = launch.start_program();
  if (!launch.step(program > 0, "create a process")) return 0;
  dup2(launch.emptied_.get(), 0);
  close_from(1);

  sigset_t events;
  sigemptyset(&events);
  sigaddset(&events, SIGCHLD);
  sigaddset(&events, SIGTERM);
  while (true) {
    if (sigwaitinfo(&events, nullptr) == SIGTERM) kill(program, SIGKILL);
    std::optional<Exit> exit;
    int status = 0;
    // The last wait may fail and set the shared errno. The helper is then supervising, where no
    // decision rests on errno.
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG | __WALL)) > 0) {
      if (ended == program) exit = Exit{status, {}};
    }
    if (!exit) continue;
    getrusage(RUSAGE_CHILDREN, &exit->usage);
    launch.exit_ = exit;
    if (ended < 0) eventfd_write(0, 1);  // it has no children left
    return 0;                            // the kernel now ends whatever else is in the namespace
  }
}

pid_t Launch::start_program() {
  const std::span<char> stack = stack_of(StackOwner::program);
  started_in_cgroup_ = plan_.cgroup >= 0;
  const pid_t child =
      started_in_cgroup_ ? vfork_into_cgroup(plan_.cgroup, run_program, this, stack) : -1;
  if (child > 0) return child;
  started_in_cgroup_ = false;
  return clone(run_program, top_of(stack), CLONE_VM | CLONE_VFORK | SIGCHLD, this);
}

bool Launch::join_cgroup() {
  return started_in_cgroup_ ||
         std::all_of(plan_.cgroup_entrances.begin(), plan_.cgroup_entrances.end(),
                     [](int entrance) { return write(entrance, "0", 1) == 1; });
}

bool Launch::hand_over_listener() {
  const Fd listener = listen_to(Listened::large_mappings_and_opens);
  return listener && listener_outlet_->send_descriptor(listener.get());
}

int Launch::run_program(void* self) {
  Launch& launch = *static_cast<Launch*>(self);
  if (!launch.prepare_program() || launch.plan_.arguments.empty()) return 0;
  char** arguments = launch.arguments_.data();
  if (launch.plan_.executable >= 0) {
    syscall(SYS_execveat, 4, "", arguments, launch.environment_.data(), AT_EMPTY_PATH);
  } else {
    execve(arguments[0], arguments, launch.environment_.data());
  }
  launch.step(false, "execute the program");
  return 0;
}

bool Launch::prepare_program() {
  if (!step(join_cgroup(), joining_step) || !step(setsid() >= 0, "leave the session") ||
      !step(chdir(plan_.folder.c_str()) == 0, "enter the working folder") ||
      !step(drop_powers(plan_.run_as), "drop privileges") ||
      !step(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "tie the program to the helper") ||
      !step(plan_.ruleset < 0 ||
                Landlock::confine(plan_.ruleset, plan_.namespaces ? "/proc" : "/proc/self"),
            "apply Landlock") ||
      !step(!plan_.brokered || hand_over_listener(), listening_step)) {
    return false;
  }
  for (int target = 0; const int source : plan_.descriptors) {
    if (source < 0) close(target);
    if (!step(source < 0 || dup2(source, target) >= 0, "pass a descriptor")) return false;
    ++target;
  }
  close(4);
  if (!step(plan_.executable < 0 || dup3(plan_.executable, 4, O_CLOEXEC) >= 0,
            "pass the program")) {
    return false;
  }
  close_from(5);
  for (const ResourceLimit& limit : plan_.limits) {
    if (!step(setrlimit(limit.resource, &limit.value) == 0, "set a resource limit")) return false;
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  return step(install_filter(plan_.filter), "apply seccomp");
}

bool Launch::ended() {
  eventfd_t count = 0;
  is_empty_ = is_empty_ || (emptied_ && eventfd_read(emptied_.get(), &count) == 0);
  if (is_empty_) return true;
  siginfo_t event{};
  waitid(P_PID, static_cast<id_t>(child_), &event, WEXITED | WNOHANG | WNOWAIT);
  return event.si_pid != 0;
}

Exit Launch::finish() {
  return is_empty_ ? exit_.value() : reap();
}

Exit Launch::reap() {
  kill(child_, has_stub() ? SIGTERM : SIGKILL);
  Exit exit;
  wait4(child_, &exit.status, 0, &exit.usage);
  reaped_ = true;
  end_orphans();
  return exit_.value_or(exit);
}

}  // namespace grader::helper
