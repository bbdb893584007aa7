#include "sandbox/shell_limits.hpp"

#include <sys/resource.h>

#include <optional>

namespace grader {
namespace {

std::optional<Bytes> inherited(int resource) {
  rlimit space{};
  if (getrlimit(resource, &space) != 0 || space.rlim_max == RLIM_INFINITY) return std::nullopt;
  return Bytes{static_cast<std::int64_t>(space.rlim_max)};
}

}  // namespace

std::vector<Message> address_space_warnings() {
  std::vector<Message> warnings;
  for (const auto& [resource, flag] : {std::pair{RLIMIT_AS, 'v'}, std::pair{RLIMIT_DATA, 'd'}}) {
    const std::optional<Bytes> most = inherited(resource);
    if (!most) continue;
    // Each thread reserves a stack as large as the run's memory.
    warnings.push_back(
        tr("this shell's hard limit (ulimit -H{}) lets a program reserve only {}, so one that "
           "needs more, or has threads as in Java, JavaScript or Go, may fail here only",
           flag, to_string(*most)));
  }
  return warnings;
}

std::string limits_key(const RunLimits& limits) {
  std::string key =
      fmt::format("{} {} {} {} {} {}", limits.cpu.count(), limits.wall.count(), limits.memory.count,
                  limits.output.count, limits.disk.count, limits.tasks);
  for (const int resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_STACK}) {
    if (const auto most = inherited(resource)) key += fmt::format(" {}={}", resource, most->count);
  }
  return key;
}

}  // namespace grader
