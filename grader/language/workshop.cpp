#include "language/workshop.hpp"

#include "base/hash.hpp"
#include "language/arguments.hpp"
#include "language/driver.hpp"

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

std::optional<Message> exceeded_limit(const RunResult& result, const Limits& limits) {
  const auto stopped = [](const std::string& limit) {
    return tr("The compiler was stopped at its limit of {}.",
              "컴파일러가 한도({})를 넘어 중단되었습니다.", limit);
  };
  if (result.outcome == Outcome::cpu || result.outcome == Outcome::wall) {
    return stopped(to_string(limits.time));
  }
  if (result.outcome == Outcome::memory) return stopped(to_string(limits.memory));
  if (result.outcome != Outcome::disk &&
      !contains_any(result.errors, {"No space left on device", "File size limit exceeded"})) {
    return std::nullopt;
  }
  return tr("The compiler's files passed the limit of {}.",
            "컴파일 결과물이 한도({})를 넘었습니다.", to_string(limits.disk));
}

RunLimits with_wall_time(const Limits& limits, const Config& config) {
  return {limits.time,   apply(config.wall, limits.time),
          limits.memory, limits.output,
          limits.disk,   limits.processes};
}

/// A compiler's words in the author's terms: their file names, and no trace of the driver that
/// includes their file.
std::string readable(const std::string& output, const Layout& layout) {
  std::string kept;
  for (const std::string_view line : split_lines(output)) {
    const bool inclusion =
        trim(line).starts_with("In file included from ") || trim(line).starts_with("from ");
    if (!inclusion || !contains(line, driver_mark)) kept.append(line).append("\n");
  }
  return layout.with_original_names(kept);
}

std::string output_key(const Recipe& recipe) {
  return recipe.key + "-output";
}

Build compiled(Recipe recipe, const Blob& files, std::string output) {
  output = readable(output, recipe.layout);
  if (recipe.layout.defect) return {std::nullopt, output, {*recipe.layout.defect}};
  // A compiler that wrote nothing only checked the sources, which are then the program.
  const Bundle bundle{recipe.key, files.size() > 0 ? files : pack(recipe.layout.files).packed};
  return {Program{std::move(recipe), bundle}, output, {}};
}

}  // namespace

SandboxMode Workshop::sandbox_mode() {
  try {
    return mode_.get("",
                     [&] { return sandbox_.prepare(confinement(Policy::program, nullptr)).mode; });
  } catch (const JudgeError& error) {
    throw JudgeError(error.message() + tr(". `grader doctor` says what to do.",
                                          ". `grader doctor`로 해결 방법을 확인하세요."));
  }
}

const Toolchain& Workshop::toolchain(const Language& language, const std::stop_token& stop) {
  return toolchains_.get(language.toolchain, [&] {
    return find_toolchain(config_.toolchains.at(language.toolchain), cache_, stop);
  });
}

Recipe Workshop::plan(const Submission& submission, const std::optional<Signature>& signature,
                      const std::stop_token& stop) {
  const Language& language = *submission.language;
  Recipe recipe{&language, {}, lay_out(submission, signature), signature, {}};
  recipe.toolchain = toolchain(language, stop);
  Hasher hasher;
  hasher.add("program").add(recipe.toolchain.identity).add(recipe.layout.flags);
  // Outside the sandbox a source can include any file, so that build must not be used inside.
  if (sandbox_mode() == SandboxMode::none) hasher.add("unconfined");
  for (const Strings* pattern : {&language.compile, &language.run, &language.environment}) {
    hasher.add(recipe.expand(*pattern, {}));
  }
  for (const auto& [name, text] : recipe.layout.files) hasher.add(name).add(text);
  recipe.key = hasher.digest();
  return recipe;
}

Confinement Workshop::confinement(Policy policy, const Toolchain* toolchain) const {
  Confinement result{policy, config_.sandbox_paths};
  if (toolchain != nullptr) {
    result.visible.insert(result.visible.end(), toolchain->visible.begin(),
                          toolchain->visible.end());
  }
  return result;
}

RunResult Workshop::compile(const Recipe& recipe, const std::stop_token& stop) {
  const RunLimits limits = with_wall_time(config_.compiler_limits, config_);
  RunRequest request{confinement(Policy::compiler, &recipe.toolchain), pack(recipe.layout.files),
                     recipe.expand(recipe.language->compile, limits.memory),
                     recipe.expand(recipe.language->environment, limits.memory), limits};
  request.command.insert(request.command.end(), recipe.layout.flags.begin(),
                         recipe.layout.flags.end());
  request.returns = Returns::files;
  log_.trace("compiling: " + join(request.command, " "));
  RunResult result = sandbox_.run(request, stop);
  // Over 2 GiB of static arrays is a matter of memory, not a compile error.
  if (result.outcome == Outcome::failed && is_c_or_cpp(recipe.language->family) &&
      contains(result.errors, "relocation truncated to fit: R_X86_64")) {
    std::erase(request.command, "-static");  // the static C library cannot reach that far
    request.command.emplace_back("-mcmodel=medium");
    result = sandbox_.run(request, stop);
  }
  if (result.outcome != Outcome::finished) refuse_full_disk(result, limits);
  return result;
}

Build Workshop::build(Recipe recipe, const std::stop_token& stop) {
  const std::optional<Blob> files = cache_.find(recipe.key);
  const std::optional<Blob> output = files ? cache_.find(output_key(recipe)) : std::nullopt;
  if (!output) return rebuild(std::move(recipe), stop);
  return compiled(std::move(recipe), *files, output->text());
}

Build Workshop::rebuild(Recipe recipe, const std::stop_token& stop) {
  if (recipe.language->compile.empty()) return compiled(std::move(recipe), Blob::of(""), "");
  const RunResult result = compile(recipe, stop);
  if (result.outcome == Outcome::finished) {
    cache_.store(recipe.key, result.returned);
    cache_.store(output_key(recipe), Blob::of(result.errors));
    return compiled(std::move(recipe), result.returned, result.errors);
  }
  Build failed{std::nullopt, readable(result.errors, recipe.layout), {}};
  for (const auto& note : {exceeded_limit(result, config_.compiler_limits), recipe.layout.defect}) {
    if (note) failed.notes.push_back(*note);
  }
  return failed;
}

RunLimits Workshop::limits_for(const Language& language, const Limits& limits) const {
  Limits allowed = limits;
  allowed.time = apply(language.time, limits.time);
  allowed.memory = apply(language.memory, limits.memory);
  return with_wall_time(allowed, config_);
}

RunResult Workshop::run(const Program& program, const Strings& arguments, const Blob& input,
                        const RunLimits& limits, const std::stop_token& stop) {
  const Recipe& recipe = program.recipe;
  Strings command = recipe.expand(recipe.language->run, limits.memory);
  command.insert(command.end(), arguments.begin(), arguments.end());
  const bool interpreted = !command.front().starts_with(program_folder);
  RunRequest request{confinement(Policy::program, interpreted ? &recipe.toolchain : nullptr),
                     program.bundle,
                     command,
                     recipe.expand(recipe.language->environment, limits.memory),
                     limits,
                     input};
  if (recipe.signature) {
    request.input =
        Blob::of(encode_arguments(input.text(), *recipe.signature, recipe.language->family));
    request.returns = Returns::descriptor;
  }
  RunResult result = sandbox_.run(request, stop);
  result.errors = recipe.layout.with_original_names(std::move(result.errors));
  if (!recipe.signature) result.returned = result.output;
  return result;
}

}  // namespace grader
