#include "sandbox/checkup.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>

#include "sandbox/sandbox.hpp"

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
  return {
      {"files", tr("files", "파일"), refused("read", resolve(helper))},
      {"network", tr("network", "네트워크"), refused("connect", std::to_string(listener.port))},
      {"signals", tr("signals", "시그널"), refused("signal", std::to_string(getpid()))},
      {"cpu_time", tr("CPU time", "CPU 시간"), ends_in(Outcome::cpu, "spin", 1, brief)},
      {"wall_time", tr("wall time", "경과 시간"), ends_in(Outcome::wall, "sleep", 2, impatient)},
      {"memory", tr("memory", "메모리"), ends_in(Outcome::memory, "allocate", 64, usual)},
      {"output", tr("output", "출력"), ends_in(Outcome::output, "print", 4, usual)},
      {"processes", tr("processes", "프로세스"), refused("threads", "16")},
      {"disk", tr("disk", "디스크"), refused("files", "64")},
  };
}

}  // namespace

bool ModeCheck::works() const {
  return failure.empty() && std::all_of(protections.begin(), protections.end(),
                                        [](const ProtectionCheck& check) { return check.holds; });
}

ModeCheck check_mode(const fs::path& helper, SandboxMode mode, const std::stop_token& stop) {
  ModeCheck check;
  check.mode = mode;
  try {
    Sandbox sandbox({helper, mode, {}});
    check.details = sandbox.prepare({});
    check.protections = try_protections(sandbox, helper, stop);
  } catch (const Error& error) {
    check.failure = error.message();
  }
  return check;
}

}  // namespace grader
