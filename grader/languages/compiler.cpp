#include "languages/compiler.hpp"

#include "languages/family.hpp"
#include "languages/killed_pass.hpp"
#include "languages/make.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

void add_flags(RunRequest& request, const Strings& flags) {
  request.command.insert(request.command.end(), flags.begin(), flags.end());
}

void attach(RunRequest& request, const Shortcut& shortcut, const Blob& file) {
  add_flags(request, shortcut.flags);
  request.command.insert(request.command.begin() + 1, shortcut.runtime_flags.begin(),
                         shortcut.runtime_flags.end());
  for (const auto& [name, text] : shortcut.companions)
    request.working_files.emplace(name, Blob::of(text));
  request.attachment = Attachment{shortcut.name, file};
}

bool mentions_shortcut(const RunResult& result) {
  return contains_any(result.errors, {shortcut_mark, "mold: "});
}

/// A warning names its own line. The way to a header is of no use, and a shortcut changes it.
std::string without_inclusions(std::string_view warnings) {
  std::string kept;
  bool is_inclusion = false;
  for (const std::string_view line : split_lines(warnings)) {
    is_inclusion = line.starts_with("In file included from ") ||
                   (is_inclusion && line.starts_with(' ') && trim(line).starts_with("from "));
    if (!is_inclusion) kept.append(line).append("\n");
  }
  return kept;
}

/// Whether the compiler found an error in the source itself, which no shortcut causes.
bool blames_source(const RunResult& result, const Layout& layout) {
  return result.outcome == Outcome::failed && !contains(result.errors, "mold: ") &&
         std::ranges::any_of(split_lines(result.errors), [&](std::string_view line) {
           return contains(line, ": error: ") &&
                  layout.files.contains(std::string(line.substr(0, line.find(':'))));
         });
}

std::string failure_key(const Shortcut& shortcut) {
  return shortcut.key + "-failed";
}

}  // namespace

Confinement confinement_for(Policy policy, const Toolchain* toolchain, const Config& config) {
  Confinement result{policy, config.sandbox_paths};
  if (toolchain != nullptr) {
    result.visible.insert(result.visible.end(), toolchain->visible.begin(),
                          toolchain->visible.end());
  }
  return result;
}

RunLimits with_wall_time(const Limits& limits, const Config& config) {
  return {limits.time,   apply(config.wall, limits.time),
          limits.memory, limits.output,
          limits.disk,   limits.processes};
}

void refuse_full_disk(const RunResult& result, Bytes limit) {
  const Bytes available = result.usage.free_disk;
  const bool said_so = contains(result.errors, "No space left on device") ||
                       contains(result.errors, "Disk quota exceeded");
  if (available < Bytes{} || available >= (said_so ? limit : mebibytes(8))) return;
  throw JudgeError(
      tr("the disk that holds temporary files is full ({} free); make room, or set "
         "TMPDIR to a folder elsewhere",
         to_string(available)));
}

RunRequest Compiler::request_for(const Recipe& recipe) const {
  const RunLimits limits = with_wall_time(config_.compiler_limits, config_);
  RunRequest request{confinement_for(Policy::compiler, &recipe.toolchain, config_),
                     pack(recipe.layout.files),
                     recipe.expand(recipe.language->compile, limits.memory),
                     recipe.expand(recipe.language->environment, limits.memory), limits};
  add_flags(request, recipe.layout.flags);
  add_flags(request, recipe.linking.flags);
  for (const auto& [name, text] : recipe.layout.files) {
    if (recipe.layout.compiles_among_files && !(name + "/").starts_with("out/"))
      request.working_files.emplace(name, Blob::of(text));
  }
  request.returns = Returns::files;
  return request;
}

RunResult Compiler::run(RunRequest request, const Language& language,
                        const std::stop_token& stop) const {
  log_.trace("compiling: " + join(request.command, " "));
  const auto run_once = [&] {
    RunResult result = sandbox_.run(request, stop);
    if (result.outcome == Outcome::finished) result.errors = without_inclusions(result.errors);
    return result;
  };
  RunResult result = run_once();
  if (killing_of(result) == Killing::none) return result;
  // Through a pipe, the assembler finds errors in the half that a killed compiler wrote.
  std::erase(request.command, "-pipe");
  result = run_once();
  const Strings& no_warnings = family_of(language).building.no_warnings;
  if (killing_of(result) == Killing::claimed && !no_warnings.empty()) {
    // An error may lie in the part of a long output that was cut. Without warnings it would show.
    add_flags(request, no_warnings);
    RunResult quiet = run_once();
    if (killing_of(quiet) != Killing::claimed) result = std::move(quiet);
  }
  if (killing_of(result) != Killing::certain) return result;
  throw JudgeError(tr("something on this machine killed the compiler twice"));
}

std::optional<Blob> Compiler::library(const std::string& key,
                                      const std::function<std::optional<Blob>()>& make, Keep keep,
                                      const std::stop_token& stop) const {
  if (auto stored = cache_.find_large(key)) return stored;
  std::unique_lock lock(making_library_, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(50))) {
    if (stop.stop_requested()) throw Cancelled();
  }
  if (auto stored = cache_.find_large(key)) return stored;
  if (unstored_libraries_.contains(key)) return unstored_libraries_.at(key);
  const std::optional<Blob> made = make();
  if (!made) return std::nullopt;
  cache_.store_large(key, *made);
  if (keep == Keep::always && !cache_.find_large(key)) unstored_libraries_.emplace(key, *made);
  return made;
}

std::optional<RunRequest> Compiler::quick_request_for(const Recipe& recipe) const {
  if (recipe.layout.make) return std::nullopt;
  RunRequest request = request_for(recipe);
  const std::size_t plain_length = request.command.size();
  for (const Shortcut& shortcut : shortcuts_for(recipe, request.limits.memory)) {
    const std::optional<Blob> file = cache_.find_large(shortcut.key);
    if (!file) continue;
    attach(request, shortcut, *file);
    break;
  }
  const Strings& linkers = recipe.language->linkers;
  const auto linker = std::find_if(linkers.begin(), linkers.end(), [](const std::string& folder) {
    return is_file(folder + "/ld");
  });
  if (linker != linkers.end()) add_flags(request, {"-B" + *linker});
  if (request.command.size() == plain_length) return std::nullopt;
  return request;
}

RunResult Compiler::compile_draft(const Recipe& recipe, const std::stop_token& stop) const {
  if (const std::optional<RunRequest> request = quick_request_for(recipe)) {
    RunResult quick = run(*request, *recipe.language, stop);
    if (!mentions_shortcut(quick)) return quick;
  }
  return compile_plainly(recipe, stop);
}

RunResult Compiler::compile(const Recipe& recipe, const std::stop_token& stop,
                            const std::function<bool()>& are_errors_wanted) const {
  if (const std::optional<RunRequest> request = quick_request_for(recipe)) {
    RunResult quick = run(*request, *recipe.language, stop);
    // Time that ran out would only run out again.
    if (quick.outcome == Outcome::cpu || quick.outcome == Outcome::wall ||
        (quick.outcome == Outcome::finished && !mentions_shortcut(quick)))
      return quick;
    // A shortcut can change the words of an error.
    if (blames_source(quick, recipe.layout) && (!request->attachment || !are_errors_wanted()))
      return quick;
  }
  return compile_plainly(recipe, stop);
}

RunResult Compiler::compile_plainly(const Recipe& recipe, const std::stop_token& stop) const {
  const auto own_way = recipe.layout.make ? run_make : family_of(*recipe.language).building.compile;
  RunResult result = own_way != nullptr ? own_way(*this, recipe, stop)
                                        : run(request_for(recipe), *recipe.language, stop);
  if (result.outcome != Outcome::finished) refuse_full_disk(result, config_.compiler_limits.disk);
  return result;
}

std::optional<Shortcut> Compiler::missing_shortcut(const Recipe& recipe) const {
  const std::vector<Shortcut> usable = shortcuts_for(recipe, config_.compiler_limits.memory);
  if (usable.empty() || cache_.find_large(usable[0].key) || cache_.find(failure_key(usable[0]))) {
    return std::nullopt;
  }
  return usable[0];
}

bool Compiler::works(const Shortcut& shortcut, const Blob& file, const Recipe& recipe,
                     const std::stop_token& stop) const {
  const Language& language = *recipe.language;
  const Submission sample{{{"main" + language.extensions.front(), language.check}}, &language};
  RunRequest request =
      request_for({&language, recipe.toolchain, lay_out(sample, std::nullopt), std::nullopt, {}});
  attach(request, shortcut, file);
  const RunResult result = run(request, *recipe.language, stop);
  return result.outcome == Outcome::finished && result.errors.empty();
}

void Compiler::make_shortcut(const Recipe& recipe, const std::stop_token& stop) const {
  if (const auto prepare = family_of(*recipe.language).building.prepare)
    prepare(*this, recipe, stop);
  const std::optional<Shortcut> shortcut = missing_shortcut(recipe);
  if (!shortcut) return;
  RunRequest request = request_for(recipe);
  request.bundle = pack(shortcut->sources);
  request.command = shortcut->command;
  const RunResult result = run(request, *recipe.language, stop);
  if (result.outcome != Outcome::finished) refuse_full_disk(result, request.limits.disk);
  if (const auto content = extract(result.returned, "shortcut")) {
    if (cache_.store_large(shortcut->key, *content).has_value()) return;
    const std::optional<Blob> file = cache_.find_large(shortcut->key);
    if (file && works(*shortcut, *file, recipe, stop)) return;
    cache_.remove(shortcut->key);
  }
  log_.trace("this toolchain cannot use " + shortcut->name + ": " + result.errors);
  // A machine that was too busy or too full may do better another time.
  if (result.outcome == Outcome::finished || result.outcome == Outcome::failed) {
    cache_.store(failure_key(*shortcut), Blob::of(""));
  }
}

}  // namespace grader
