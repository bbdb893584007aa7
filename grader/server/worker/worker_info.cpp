#include "server/worker/worker_info.hpp"

#include <sys/utsname.h>

#include "judging/unit/suite.hpp"
#include "sandbox/checkup.hpp"
#include "server/versions/needs.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

std::int64_t thread_microseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

/// The best of five sorts of the same numbers.
std::int64_t measure_pace() {
  std::int64_t best = INT64_MAX;
  for (int round = 0; round < 5; ++round) {
    std::vector<std::uint32_t> numbers(100'000);
    std::uint32_t state = 1;
    for (std::uint32_t& number : numbers) number = state = state * 1664525 + 1013904223;
    const std::int64_t start = thread_microseconds();
    std::sort(numbers.begin(), numbers.end());
    [[maybe_unused]] const volatile std::uint32_t kept = numbers[numbers.size() / 2];
    best = std::min(best, thread_microseconds() - start);
  }
  return best;
}

/// Being on PATH is not enough: it may be a version manager's shim with nothing behind it.
Toolchains usable_toolchains(Workshop& workshop, const std::stop_token& stop) {
  Toolchains usable;
  for (const auto& [name, toolchain] : workshop.config().toolchains) {
    if (!is_installed(toolchain)) continue;
    try {
      Language any;
      any.toolchain = name;
      workshop.toolchain(any, stop);
      usable.insert(plain_toolchain(name));
    } catch (const Error& error) {
      workshop.log().warn(error.message());
    }
  }
  return usable;
}

/// Adds the test frameworks that are installed.
void add_frameworks(Toolchains& usable, Workshop& workshop, const std::stop_token& stop) {
  for (const auto& [framework, name] : name_table(Framework{})) {
    const Language* language = harness_language(framework, workshop.config());
    if (language == nullptr || !usable.contains(plain_toolchain(language->toolchain))) continue;
    try {
      unit::key_of({{framework}, {{}, language}}, workshop, stop);
      usable.emplace(name);
    } catch (const Error& error) {
      workshop.log().trace(error.what());
    }
  }
}

}  // namespace

WorkerInfo describe_worker(Workshop& workshop, const SandboxSettings& settings, int seats,
                           const std::stop_token& stop) {
  const HelperReady& started = workshop.protection();
  const ModeCheck check = check_mode(settings, started.mode, stop);
  if (check.protections.empty()) throw JudgeError(check.failure);
  Strings held;
  Strings failed;
  for (const ProtectionCheck& one : check.protections)
    (one.holds ? held : failed).push_back(one.name);
  Toolchains toolchains = usable_toolchains(workshop, stop);
  add_frameworks(toolchains, workshop, stop);
  utsname system{};
  uname(&system);
  WorkerInfo machine;
  machine.id = random_name();
  machine.host = system.nodename;
  machine.seats = seats;
  machine.toolchains = join({toolchains.begin(), toolchains.end()}, " ");
  machine.sandbox = to_string(started.mode);
  machine.cgroups = cgroup_name(started.cgroup_version);
  machine.protections = join(held, " ");
  machine.gaps = join(failed, " ");
  machine.pace_us = measure_pace();
  return machine;
}

}  // namespace grader::server
