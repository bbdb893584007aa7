#include "sandbox/checkup.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>

namespace grader {
namespace {

using namespace std::chrono_literals;

/// A TCP port on loopback, open for as long as this lives. The port is 0 if there is no loopback.
struct Listener {
  Fd socket{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  int port = 0;

  Listener() {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(socket.get(), generic, size) == 0 && listen(socket.get(), 1) == 0 &&
        getsockname(socket.get(), generic, &size) == 0) {
      port = ntohs(address.sin_port);
    }
  }
};

std::vector<ProtectionCheck> try_protections(Sandbox& sandbox, const fs::path& helper,
                                             const std::stop_token& stop) {
  const Bundle bundle = pack({{"probe", open_file(helper).text()}});
  const RunLimits usual{2s, 10s, mebibytes(32), mebibytes(2), mebibytes(2), 8};
  RunLimits brief = usual;
  brief.cpu = 50ms;
  RunLimits impatient = usual;
  impatient.wall = 100ms;
  const auto attempt = [&](const char* what, const std::string& argument, const RunLimits& limits) {
    const Strings command{std::string(program_folder) + "/probe", "probe", what, argument};
    return sandbox.run({{}, bundle, command, {}, limits}, stop);
  };
  const auto ends_in = [&](Outcome outcome, const char* what, int size, const RunLimits& limits) {
    return attempt(what, std::to_string(size), limits).outcome == outcome;
  };
  const auto refused = [&](const char* what, const std::string& argument) {
    const RunResult result = attempt(what, argument, usual);
    return result.usage.exit_code == 1 || result.outcome == Outcome::tasks ||
           result.outcome == Outcome::disk;
  };
  const Listener listener;
  // Where only file modes protect, the helper is as public as any installed program.
  const HelperReady started = sandbox.prepare({});
  const std::string secret = started.mode == SandboxMode::uid && !started.checks_opens
                                 ? fmt::format("/proc/{}/environ", getpid())
                                 : resolve(helper).string();
  return {
      {"files", tr("files"), refused("read", secret)},
      {"network", tr("network"), refused("connect", std::to_string(listener.port))},
      {"signals", tr("signals"), refused("signal", std::to_string(getpid()))},
      {"cpu_time", tr("CPU time"), ends_in(Outcome::cpu, "spin", 1, brief)},
      {"wall_time", tr("wall time"), ends_in(Outcome::wall, "sleep", 2, impatient)},
      {"memory", tr("memory"), ends_in(Outcome::memory, "allocate", 64, usual)},
      {"output", tr("output"), ends_in(Outcome::output, "print", 4, usual)},
      {"processes", tr("processes"), refused("threads", "16")},
      {"disk", tr("disk"), refused("files", "64")},
  };
}

std::vector<Message> gaps_of(const HelperReady& started) {
  std::vector<Message> gaps;
  if (started.mode == SandboxMode::uid && !started.checks_opens) {
    gaps.push_back(tr("files that every user may read or write"));
  }
  if (started.mode != SandboxMode::namespaces) {
    gaps.push_back(tr("whether a file exists, and its size"));
  }
  if (started.mode == SandboxMode::uid) {
    gaps.push_back(tr("installed programs, which can be started under the same restrictions"));
    gaps.push_back(tr("folders that every user may write, against a compiler"));
  }
  if (started.cgroup_version == 0) {
    gaps.push_back(tr("memory kept in the kernel, so memory figures are approximate"));
  } else {
    gaps.push_back(tr("memory kept in the kernel, below the cgroup's higher ceiling"));
  }
  if (!started.sees_requests) {
    gaps.push_back(tr("the verdict after a refused malloc, which is RTE rather than MLE"));
  }
  gaps.push_back(tr("bugs in the kernel"));
  return gaps;
}

}  // namespace

bool ModeCheck::works() const {
  return failure.empty() && std::all_of(protections.begin(), protections.end(),
                                        [](const ProtectionCheck& check) { return check.holds; });
}

ModeCheck check_mode(SandboxSettings settings, SandboxMode mode, const std::stop_token& stop) {
  ModeCheck check;
  check.mode = mode;
  try {
    settings.mode = mode;
    Sandbox sandbox(settings);
    check.details = sandbox.prepare({});
    check.gaps = gaps_of(check.details);
    check.protections = try_protections(sandbox, settings.helper, stop);
  } catch (const Error& error) {
    check.failure = error.message();
  }
  return check;
}

}  // namespace grader
