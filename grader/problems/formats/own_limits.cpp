#include "problems/formats/own_limits.hpp"

#include "problems/formats/package.hpp"

namespace grader {
namespace {

std::string allowances_of(const Language& language) {
  const auto amount = [](std::int64_t count, const char* unit) {
    return count == 0 ? std::string("0") : fmt::format("{}{}", count, unit);
  };
  return fmt::format("{{time: {{factor: {}, extra: {}}}, memory: {{factor: {}, extra: {}}}}}",
                     language.time.factor, amount(language.time.extra.count() / 1000, "ms"),
                     language.memory.factor, amount(language.memory.extra.kib(), "KiB"));
}

}  // namespace

void read_own_limits(const Node& limits, Problem& problem) {
  limits.allow_only({"time", "memory", "output", "disk", "processes", "source"});
  Conventions& conventions = problem.conventions;
  if (const Node* time = limits.find("time")) problem.time_limit = time->duration();
  if (const Node* memory = limits.find("memory")) problem.memory_limit = memory->bytes();
  if (const Node* output = limits.find("output")) problem.output_limit = output->bytes();
  if (const Node* disk = limits.find("disk")) conventions.disk_limit = disk->bytes();
  if (const Node* tasks = limits.find("processes")) conventions.processes = tasks->integer(1, 4096);
  if (const Node* source = limits.find("source")) conventions.source_limit = source->bytes();
}

void read_allowances(const Node& allowances, Problem& problem) {
  const bool is_listed = allowances.kind() == Node::Kind::map;
  problem.conventions.allowances = is_listed || truth_of(allowances);
  if (!is_listed) return;
  for (const auto& [language, given] : allowances.entries()) {
    given.allow_only({"time", "memory"});
    Conventions::Allowances& own = problem.conventions.own_allowances[language.text()];
    if (const Node* time = given.find("time")) own.time = read_time_allowance(*time);
    if (const Node* memory = given.find("memory")) own.memory = read_memory_allowance(*memory);
  }
}

Strings changed_limits(const Config& config, const Config& defaults) {
  const Limits& usual = defaults.limits;
  Strings entries;
  if (config.limits.disk != usual.disk)
    entries.push_back(fmt::format("disk: {}KiB", config.limits.disk.kib()));
  if (config.limits.processes != usual.processes)
    entries.push_back(fmt::format("processes: {}", config.limits.processes));
  return entries;
}

std::string allowances_yaml(const Config& config, const Config& defaults) {
  std::string text;
  for (const Language& usual : defaults.languages) {
    const std::string own = allowances_of(config.language(usual.id));
    if (own != allowances_of(usual)) text += fmt::format("\n  {}: {}", usual.id, own);
  }
  return text.empty() ? " true" : text;
}

}  // namespace grader
