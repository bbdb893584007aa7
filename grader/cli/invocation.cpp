#include "cli/invocation.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "authoring/time_limit.hpp"
#include "cli/installation.hpp"
#include "judging/judge/schedule.hpp"
#include "problems/import/finding.hpp"
#include "problems/model/fitting.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/testset/test_file.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

SandboxSettings with_secrets(const Invocation& invocation, const Config& config,
                             std::vector<fs::path> secrets) {
  SandboxSettings settings = invocation.sandbox_settings(config);
  settings.secrets = std::move(secrets);
  if (settings.mode == SandboxMode::none) {
    invocation.log.warn(tr("--sandbox none: programs can reach your files and the network"));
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

void report_failure(const Message& message, Locale locale, const std::string& format) {
  print_aside("grader: " + printable_in_log(message.in(locale)) + "\n");
  if (format == "json") write_all(STDOUT_FILENO, json_field("error", message.in(locale)));
}

Catalog Invocation::catalog() const {
  return catalog_of(shared.settings.set.empty() ? std::nullopt
                                                : std::optional<fs::path>(shared.settings.set));
}

Catalog Invocation::catalog_of(const std::optional<fs::path>& set) const {
  return {set, bundled_set_path(), shared.settings.own_file(), encodings()};
}

bool Invocation::is_source(const std::string& name) const {
  return is_source_file(name, [this] { return config(std::nullopt); });
}

FoundProblem Invocation::find(const std::string& name) const {
  return (is_source(name) ? locate_problem(name, catalog())
                          : locate_named_problem(name, {}, catalog()))
      .found;
}

EncodingChoice Invocation::encodings() const {
  EncodingChoice choice{.chosen = std::nullopt, .usual = {locale == Locale::ko ? "CP949" : ""}};
  if (!shared.settings.encoding.empty()) {
    choice.chosen = parse_flag("--encoding", shared.settings.encoding, Encoding::named);
  } else if (const std::optional<fs::path> file = shared.settings.own_file()) {
    choice.usual = listed_encoding(*file).value_or(choice.usual);
  }
  return choice;
}

OpenProblem Invocation::open_quietly(FoundProblem found) const {
  Config settings = found.problem.settings(config(found.set));
  fit_to(settings, found.problem);
  return {std::move(found.problem), found.set, std::move(settings)};
}

OpenProblem Invocation::open(FoundProblem found) const {
  OpenProblem opened = open_quietly(std::move(found));
  for (const Message& part : opened.problem.skipped) log.warn(part);
  return opened;
}

void Invocation::settle(Problem& problem, Workshop& workshop) const {
  const StatusLine status;
  settle_time_limit(problem, workshop, work(status, problem.id));
}

Config Invocation::config(const std::optional<fs::path>& set) const {
  const bool has_file = set && is_file(*set / "config.yaml");
  return load_config(has_file ? std::optional(*set / "config.yaml") : std::nullopt,
                     shared.settings.own_file(), log, encodings().for_set(set));
}

SandboxSettings Invocation::sandbox_settings(const Config& config) const {
  SandboxSettings settings{.helper = helper_path(), .mode = std::nullopt, .secrets = {}};
  settings.mode =
      named<SandboxMode>(shared.sandbox.mode.empty() ? config.sandbox_mode : shared.sandbox.mode);
  settings.cgroups =
      (shared.sandbox.cgroups.empty() ? config.sandbox_cgroups : shared.sandbox.cgroups) == "auto";
  if (config.highest_landlock_abi) settings.highest_landlock_abi = *config.highest_landlock_abi;
  return settings;
}

Submission Invocation::submission(const SourceFlags& sources, const Config& config,
                                  const Problem& problem) const {
  const bool is_bare = sources.files.size() == 1 && sources.language.empty();
  if (const ExampleSubmission* example =
          is_bare ? example_at(sources.files[0], problem) : nullptr) {
    if (is_supported(example->program, config) || !example->program.language.empty())
      return read_solution(example->program, problem, config);
  }
  // The user's own settings know the user's own files better than a set does.
  Config own = config;
  if (const auto file =
          shared.settings.encoding.empty() ? shared.settings.own_file() : std::nullopt)
    own.encoding = listed_encoding(*file).value_or(config.encoding);
  Submission submission = read_handed_in(
      sources.paths(), problem,
      sources.language.empty() ? std::nullopt : std::optional(sources.language), own);
  submission.language = &config.language(submission.language->id);
  return submission;
}

Blob Invocation::standard_input(Bytes limit, const Encoding& encoding) const {
  if (isatty(STDIN_FILENO) == 1) {
    print_aside(tr("Type the input, then Ctrl-D on a line of its own.\n").in(locale));
  }
  const Blob input = Blob::writable();
  std::array<char, 1 << 16> buffer{};
  while (input.size() <= limit.count) {
    if (stop.stop_requested()) throw Cancelled();
    pollfd readable{STDIN_FILENO, POLLIN, 0};
    if (poll(&readable, 1, 50) <= 0) continue;
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count == 0) return clean_test_data(input, "stdin", encoding, &log);
    if (count < 0) {
      throw InputError(tr("cannot read standard input: {}", reason()));
    }
    input.append({buffer.data(), static_cast<std::size_t>(count)});
  }
  throw InputError(tr("the input is too large: the limit is {}", to_string(limit)));
}

int Invocation::jobs() const {
  if (shared.jobs.empty()) return default_jobs();
  const auto count = parse_number(shared.jobs);
  if (count && *count >= 1 && *count <= 256 && *count == std::floor(*count))
    return static_cast<int>(*count);
  throw InputError(tr("--jobs takes a whole number from 1 to 256"));
}

Work Invocation::work(const StatusLine& status, const std::string& title) const {
  return {jobs(), stop,
          [&status, title, this, mutex = std::make_shared<std::mutex>()](const Message& step) {
            const std::lock_guard lock(*mutex);
            status.show(printable(shorten(fmt::format("  {}: {}…", title, step.in(locale)),
                                          std::max<std::size_t>(status.columns(), 10) - 5)));
          }};
}

CacheView describe_cache(const Cache& cache) {
  return {cache.folder(), cache.contents(), cache.capacity(), {}};
}

CacheView probe_cache(const Cache& cache) {
  const Message problem = cache.store("probe", Blob::of("")).value_or(Message{});
  CacheView view = describe_cache(cache);
  view.problem = problem;
  return view;
}

JudgingContext::JudgingContext(const Invocation& invocation, Config settings,
                               std::vector<fs::path> secrets)
    : config(std::move(settings)),
      cache(cache_path(), config.cache_size, invocation.log),
      sandbox(with_secrets(invocation, config, std::move(secrets))),
      workshop(config, cache, sandbox, invocation.log) {}

}  // namespace grader
