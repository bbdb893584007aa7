#include "language/compiler.hpp"

#include "base/display.hpp"
#include "language/go_library.hpp"
#include "language/killed_pass.hpp"

namespace grader {
namespace {

/// A compiler that failed for want of room says nothing about the source.
void refuse_full_disk(const RunResult& result, const RunLimits& limits) {
  const Bytes available = result.usage.free_disk;
  const bool said_so = contains(result.errors, "No space left on device") ||
                       contains(result.errors, "Disk quota exceeded");
  if (available < Bytes{} || available >= (said_so ? limits.disk : mebibytes(8))) return;
  throw JudgeError(
      tr("the disk that holds temporary files is full ({} free); make room, or set "
         "TMPDIR to a folder elsewhere",
         "임시 파일을 두는 디스크가 가득 찼습니다 (남은 공간 {}). 공간을 확보하거나 "
         "TMPDIR을 다른 폴더로 지정하세요",
         to_string(available)));
}

void add_flags(RunRequest& request, const Strings& flags) {
  request.command.insert(request.command.end(), flags.begin(), flags.end());
}

void attach(RunRequest& request, const Shortcut& shortcut, const Blob& file) {
  add_flags(request, shortcut.flags);
  request.attachment = Attachment{shortcut.name, file};
}

/// Whether the result is as if no shortcut had been taken, down to the compiler's words.
bool shows_no_shortcut(const RunResult& result) {
  return result.outcome == Outcome::finished &&
         !contains_any(result.errors, {shortcut_mark, "mold: "});
}

/// The limits that are set for submissions say nothing of what a toolchain's own library needs.
Limits ample_for_library(Limits limits) {
  limits.time = std::max<Duration>(limits.time, std::chrono::minutes(15));
  limits.memory = std::max(limits.memory, mebibytes(2048));
  limits.disk = std::max(limits.disk, mebibytes(1024));
  limits.processes = std::max(limits.processes, 512);
  return limits;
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

RunRequest Compiler::request_for(const Recipe& recipe) const {
  const RunLimits limits = with_wall_time(config_.compiler_limits, config_);
  RunRequest request{confinement_for(Policy::compiler, &recipe.toolchain, config_),
                     pack(recipe.layout.files),
                     recipe.expand(recipe.language->compile, limits.memory),
                     recipe.expand(recipe.language->environment, limits.memory), limits};
  add_flags(request, recipe.layout.flags);
  request.returns = Returns::files;
  return request;
}

RunResult Compiler::run(RunRequest request, const Language& language,
                        const std::stop_token& stop) const {
  log_.trace("compiling: " + join(request.command, " "));
  RunResult result = sandbox_.run(request, stop);
  if (killing_of(result) == Killing::none) return result;
  // Through a pipe, the assembler finds errors in the half that a killed compiler wrote.
  std::erase(request.command, "-pipe");
  result = sandbox_.run(request, stop);
  const bool is_rust = language.toolchain == "rust";
  if (killing_of(result) == Killing::claimed && (is_rust || is_c_or_cpp(language.family))) {
    // An error may lie in the part of a long output that was cut. Without warnings it would show.
    add_flags(request, {is_rust ? "-Awarnings" : "-w"});
    RunResult quiet = sandbox_.run(request, stop);
    if (killing_of(quiet) != Killing::claimed) result = std::move(quiet);
  }
  if (killing_of(result) != Killing::certain) return result;
  throw JudgeError(tr("something on this machine killed the compiler twice",
                      "이 컴퓨터의 무언가가 컴파일러를 두 번 강제 종료했습니다"));
}

std::optional<Blob> Compiler::go_packages(const Recipe& importer, const std::optional<Blob>& common,
                                          const std::stop_token& stop) const {
  if (auto stored = cache_.find_large(importer.key)) return stored;
  std::unique_lock lock(making_library_, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(50))) {
    if (stop.stop_requested()) throw Cancelled();
  }
  if (auto stored = cache_.find_large(importer.key)) return stored;
  if (unstored_libraries_.contains(importer.key)) return unstored_libraries_.at(importer.key);

  RunRequest request = request_for(importer);
  request.limits = with_wall_time(ample_for_library(config_.compiler_limits), config_);
  lend_go_library(request, common.value_or(Blob::of("")));
  request.returns = Returns::everything;
  const RunResult result = run(request, *importer.language, stop);
  if (result.outcome != Outcome::finished) {
    refuse_full_disk(result, request.limits);
    // Not every folder of the library can be imported. The source's own compilation will say so.
    if (common && result.outcome == Outcome::failed) return std::nullopt;
    throw JudgeError(tr("cannot build Go's standard library on this machine: {}",
                        "이 컴퓨터에서 Go 표준 라이브러리를 빌드할 수 없습니다: {}",
                        result.outcome == Outcome::failed
                            ? verbatim(shorten(trim(result.errors), 600))
                            : tr("it passed a limit", "한도를 넘었습니다")));
  }
  const Blob library = go_library_in(result.returned);
  cache_.store_large(importer.key, library);
  if (!common && !cache_.find_large(importer.key))
    unstored_libraries_.emplace(importer.key, library);
  return library;
}

Blob Compiler::go_library(const Recipe& recipe, const std::stop_token& stop) const {
  const Blob common = go_packages(common_go_packages(recipe), std::nullopt, stop).value();
  const std::optional<Recipe> further = further_go_packages(recipe);
  return further ? go_packages(*further, common, stop).value_or(common) : common;
}

std::optional<RunResult> Compiler::try_quickly(const Recipe& recipe,
                                               const std::stop_token& stop) const {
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
  RunResult result = run(request, *recipe.language, stop);
  // Time that ran out would only run out again.
  const bool settled = result.outcome == Outcome::cpu || result.outcome == Outcome::wall;
  if (settled || shows_no_shortcut(result)) return result;
  return std::nullopt;
}

RunResult Compiler::compile(const Recipe& recipe, const std::stop_token& stop) const {
  if (auto quick = try_quickly(recipe, stop)) return std::move(*quick);
  RunRequest request = request_for(recipe);
  if (is_go(recipe.toolchain)) lend_go_library(request, go_library(recipe, stop));
  RunResult result = run(request, *recipe.language, stop);
  // Over 2 GiB of static arrays is a matter of memory, not a compile error.
  if (result.outcome == Outcome::failed && is_c_or_cpp(recipe.language->family) &&
      contains(result.errors, "relocation truncated to fit: R_X86_64")) {
    std::erase(request.command, "-static");  // the static C library cannot reach that far
    request.command.emplace_back("-mcmodel=medium");
    result = run(request, *recipe.language, stop);
  }
  // Node checks one file at a time.
  for (const std::string& source : recipe.layout.sources) {
    if (recipe.language->family != Family::javascript || result.outcome != Outcome::finished) break;
    if (source == recipe.layout.main) continue;
    Recipe other = recipe;
    other.layout.main = source;
    result = run(request_for(other), *recipe.language, stop);
  }
  if (result.outcome != Outcome::finished) refuse_full_disk(result, request.limits);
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
  if (is_go(recipe.toolchain)) go_library(recipe, stop);
  const std::optional<Shortcut> shortcut = missing_shortcut(recipe);
  if (!shortcut) return;
  RunRequest request = request_for(recipe);
  request.bundle = pack(shortcut->sources);
  request.command = shortcut->command;
  const RunResult result = run(request, *recipe.language, stop);
  if (result.outcome != Outcome::finished) refuse_full_disk(result, request.limits);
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
