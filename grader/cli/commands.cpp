#include "cli/commands.hpp"

#include <algorithm>
#include <cmath>

#include "cli/installation.hpp"
#include "judge/schedule.hpp"

namespace grader {
namespace {

template <typename Parse>
auto parse_flag(const char* name, const std::string& value, Parse parse) {
  try {
    return parse(value);
  } catch (const InputError& error) {
    throw InputError(tr("{}: {}", "{}: {}", name, error.message()));
  }
}

SandboxSettings sandbox_settings(const Invocation& invocation, const Config& config,
                                 std::vector<fs::path> secrets) {
  const std::string& flag = invocation.options.sandbox;
  SandboxSettings settings{helper_path(), std::nullopt, std::move(secrets)};
  for (const SandboxMode mode :
       {SandboxMode::namespaces, SandboxMode::landlock, SandboxMode::none}) {
    if (to_string(mode) == (flag.empty() ? config.sandbox_mode : flag)) settings.mode = mode;
  }
  if (settings.mode == SandboxMode::none) {
    invocation.log.warn(tr("--sandbox none: programs can reach your files and the network",
                           "--sandbox none: 프로그램이 내 파일과 네트워크에 접근할 수 있습니다"));
  }
  const Catalog catalog = invocation.catalog();
  settings.secrets.insert(settings.secrets.end(), catalog.sets().begin(), catalog.sets().end());
  settings.secrets.push_back(cache_path());
  return settings;
}

}  // namespace

ExitStatus exit_status_of(Verdict verdict) {
  if (verdict == Verdict::je) return ExitStatus::judge_error;
  return verdict == Verdict::ac ? ExitStatus::done : ExitStatus::rejected;
}

Catalog Invocation::catalog() const {
  return {options.set.empty() ? std::nullopt : std::optional<fs::path>(options.set),
          bundled_set_path()};
}

Config Invocation::config(const std::optional<fs::path>& set) const {
  const auto if_present = [](const fs::path& file) {
    return is_file(file) ? std::optional(file) : std::nullopt;
  };
  return load_config(
      set ? if_present(*set / "config.yaml") : std::nullopt,
      options.config.empty() ? if_present(user_config_path()) : fs::path(options.config), log);
}

Problem Invocation::with_flags(Problem problem) const {
  if (!options.time_limit.empty())
    problem.time_limit = parse_flag("--time-limit", options.time_limit, parse_duration);
  if (!options.memory_limit.empty())
    problem.memory_limit = parse_flag("--memory-limit", options.memory_limit, parse_bytes);
  if (!options.compare.empty()) {
    const Strings names = comparison_names();
    const auto index = std::find(names.begin(), names.end(), options.compare) - names.begin();
    problem.compare_by(named_comparison(static_cast<std::size_t>(index)));
  }
  if (options.tolerance.empty()) return problem;
  const auto tolerance = parse_number(options.tolerance);
  if (!tolerance || *tolerance < 0 || *tolerance > 1 ||
      !is_one_of(options.compare, {"", "float"})) {
    throw InputError(
        tr("--tolerance takes a number from 0 to 1, and goes only with --compare float",
           "--tolerance에는 0 이상 1 이하의 수를 적고, --compare float와만 함께 씁니다"));
  }
  problem.compare_by({Comparison::Kind::floats, *tolerance});
  return problem;
}

Submission Invocation::submission(const Config& config) const {
  return read_submission({options.files.begin(), options.files.end()},
                         options.language.empty() ? std::nullopt : std::optional(options.language),
                         config);
}

int Invocation::jobs() const {
  if (options.jobs.empty()) return default_jobs();
  const auto count = parse_number(options.jobs);
  if (count && *count >= 1 && *count <= 256 && *count == std::floor(*count))
    return static_cast<int>(*count);
  throw InputError(tr("--jobs takes a whole number from 1 to 256",
                      "--jobs에는 1 이상 256 이하의 정수를 적습니다"));
}

Engine::Engine(const Invocation& invocation, Config settings, std::vector<fs::path> secrets)
    : config(std::move(settings)),
      cache(cache_path(), config.cache_size, invocation.log),
      sandbox(sandbox_settings(invocation, config, std::move(secrets))),
      workshop(config, cache, sandbox, invocation.log) {}

}  // namespace grader
