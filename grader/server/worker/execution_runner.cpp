#include "server/worker/execution_runner.hpp"

#include "languages/ending.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr std::size_t most_builds = 20;
constexpr Bytes largest_kept_build = mebibytes(32);
constexpr std::size_t most_usual_languages = 1000;

/// The sandbox carries no links from one run to the next, so the scripts list and remake them.
constexpr const char* list_of_links = ".grader-links";

bool is_native(const Language& language) {
  return is_one_of(language.family, {"c", "cpp"});
}

/// Whether it can name no file and start no program, so that a precompiled header made with it is
/// what it seems.
bool is_usual_flag(const std::string& flag) {
  const auto is_plain = [](char c) { return is_name_letter(c) || contains("-+=:", {&c, 1}); };
  const auto starts = [&](const char* start) { return flag.starts_with(start); };
  return std::ranges::all_of(flag, is_plain) && flag.size() > 1 &&
         (is_one_of(flag, {"-w", "-g", "-pedantic", "-pthread", "-lm"}) ||
          (flag.size() > 2 &&
           std::ranges::any_of(std::array{"-W", "-O", "-D", "-std=", "-Xlint"}, starts)));
}

Strings flags_of(const Execution& execution) {
  Strings flags = execution.compiler_flags;
  flags.insert(flags.end(), execution.linker_flags.begin(), execution.linker_flags.end());
  return flags;
}

/// Equal for executions that differ only in how they are run.
std::string build_key(const Execution& execution) {
  Hasher hasher;
  hasher.add({execution.language, execution.main, execution.build_script, execution.main_class,
              execution.is_compiled ? "compiled" : ""});
  hasher.add(execution.compiler_flags).add(execution.linker_flags);
  for (const auto& [name, bytes] : execution.files) hasher.add(name).add(bytes);
  return hasher.digest();
}

const Language& bash() {
  static const Language language = [] {
    Language made;
    made.run = {"/bin/bash", "{entry}"};
    return made;
  }();
  return language;
}

/// Sets the limits that only these programs have, and takes all of standard error.
std::string starting_script(const Execution& execution) {
  const ExecutionLimits& limits = execution.limits;
  std::string script;
  if (!execution.build_script.empty())
    script += fmt::format("xargs -0 -r -n 2 ln -s -- <{0}; rm {0}; ", list_of_links);
  if (limits.address_space > Bytes{})
    script += fmt::format("ulimit -v {}; ", limits.address_space.kib());
  if (limits.file_size > Bytes{} && limits.file_size < limits.disk)
    script += fmt::format("ulimit -f {}; ", limits.file_size.count / 512);
  return script + fmt::format(R"(exec "$@" 2>&{} 3>&-)", execution.joins_errors ? 1 : 3);
}

}  // namespace

const ExecutionRunner::Surroundings& ExecutionRunner::surroundings(const std::stop_token& stop) {
  return surroundings_.get("", [&] {
    Toolchain all{.program = "", .visible = {"/bin", "/usr/bin", "/etc/pylintrc"}, .identity = ""};
    Strings folders;
    for (const Language& language : workshop_.config().languages) {
      try {
        const Toolchain& one = workshop_.toolchain(language, stop);
        std::ranges::copy_if(
            one.visible, std::back_inserter(all.visible),
            [&](const std::string& path) { return !is_one_of(path, all.visible); });
        const std::string folder = one.program.parent_path();
        if (!is_one_of(folder, folders)) folders.push_back(folder);
      } catch (const JudgeError& error) {
        workshop_.log().trace(error.what());
      }
    }
    folders.insert(folders.end(), {"/usr/bin", "/bin"});
    return Surroundings{confinement_for(Policy::project, &all, workshop_.config()),
                        "PATH=" + join(folders, ":")};
  });
}

std::shared_ptr<ExecutionRunner::BuildSlot> ExecutionRunner::slot_for(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(builds_, key, &BuildSlot::key);
  if (found != builds_.end()) {
    builds_.splice(builds_.begin(), builds_, found);
  } else {
    builds_.emplace_front(std::make_shared<BuildSlot>())->key = key;
    if (builds_.size() > most_builds) builds_.pop_back();
  }
  return builds_.front();
}

std::shared_ptr<const ExecutionRunner::Built> ExecutionRunner::built_for(
    const Execution& execution, const std::stop_token& stop) {
  const std::shared_ptr<BuildSlot> slot = slot_for(build_key(execution));
  std::unique_lock lock(slot->mutex, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(50))) {
    if (stop.stop_requested()) throw Cancelled();
  }
  if (slot->built) return slot->built;
  auto built = std::make_shared<const Built>(
      execution.language.empty() ? build_scripts(execution, stop) : build_source(execution, stop));
  Bytes size{built->program ? built->program->bundle.packed.size() : 0};
  for (const auto& [name, bytes] : built->files) size.count += std::ssize(bytes);
  if (size <= largest_kept_build) slot->built = built;
  return built;
}

std::shared_ptr<const Language> ExecutionRunner::language_for(const Execution& execution) {
  Language language = workshop_.config().language(execution.language);
  if (!execution.is_compiled) language.compile.clear();
  if (is_native(language)) {  // both APIs leave optimising and warnings to the client
    language.compile = {"{tool}", "-pipe"};
    std::ranges::copy(execution.compiler_flags, std::back_inserter(language.compile));
    language.compile.insert(language.compile.end(), {"{sources}", "-o", "out/program", "-lm"});
  }
  // A client may ask for a heap that is smaller than this.
  std::erase_if(language.run, [](const std::string& word) { return word.starts_with("-Xms"); });
  const std::string key = Hasher().add(language.id).add(language.compile).digest();
  const std::lock_guard lock(mutex_);
  if (std::ranges::all_of(flags_of(execution), is_usual_flag) &&
      (usual_languages_.contains(key) || usual_languages_.size() < most_usual_languages)) {
    return usual_languages_.try_emplace(key, std::make_shared<const Language>(std::move(language)))
        .first->second;
  }
  language.check.clear();  // so it neither makes nor uses any shortcut
  language.linkers.clear();
  return std::make_shared<const Language>(std::move(language));
}

ExecutionRunner::Built ExecutionRunner::build_source(const Execution& execution,
                                                     const std::stop_token& stop) {
  const std::shared_ptr<const Language> language = language_for(execution);
  Recipe recipe;
  Layout& layout = recipe.layout;
  layout.files = execution.files;
  std::erase_if(layout.files, [](const auto& file) { return file.first.ends_with('/'); });
  layout.main = execution.main;
  layout.sources = {execution.main};
  layout.entry = execution.main_class.empty() ? execution.main : execution.main_class;
  layout.flags = is_native(*language) ? execution.linker_flags : flags_of(execution);
  layout.compiles_among_files = language->family != "go";  // whose library lies there
  recipe = workshop_.plan_as(*language, std::move(recipe), stop);
  if (!language->check.empty()) {
    head_start_.count(recipe);
    head_start_.make({1, stop});
  }
  Built built{"", language, Program{std::move(recipe), pack({})}, execution.files};
  if (language->compile.empty()) return built;
  const RunResult result =
      workshop_.compiler().compile(built.program->recipe, stop, [] { return true; });
  built.take(result, with_wall_time(workshop_.config().compiler_limits, workshop_.config()));
  if (!built.program) return built;
  built.program->bundle = {random_name(), result.returned};
  if (execution.main_class.empty()) return built;
  // A client's class path may be `.`.
  for (auto& [name, bytes] : unpack(result.returned)) built.files[name] = std::move(bytes);
  built.program->recipe.linking.class_path = {"."};
  return built;
}

void ExecutionRunner::Built::take(const RunResult& result, const RunLimits& limits) {
  output = result.errors;
  if (result.outcome == Outcome::finished) return;
  if (result.outcome != Outcome::failed || output.empty())
    output += ending_of(result, *program, limits).description.en + "\n";
  program.reset();
}

ExecutionRunner::Built ExecutionRunner::build_scripts(const Execution& execution,
                                                      const std::stop_token& stop) {
  Built built{.output = "", .program = Program{{}, pack({})}, .files = execution.files};
  built.program->recipe.language = &bash();
  built.program->recipe.layout.entry = execution.main;
  if (execution.build_script.empty()) return built;
  const Surroundings& around = surroundings(stop);
  const std::string script = fmt::format(
      R"(cd out && /bin/bash "$0" && find . -type l -printf '%l\0%p\0' >{})", list_of_links);
  RunRequest request{around.confinement,
                     pack({}),
                     {"/bin/sh", "-c", script, execution.build_script},
                     {around.path},
                     with_wall_time(workshop_.config().compiler_limits, workshop_.config())};
  request.limits.disk = execution.limits.disk;
  request.returns = Returns::files;
  for (const auto& [name, bytes] : execution.files)
    request.working_files.emplace("out/" + name, Blob::of(bytes));
  workshop_.log().trace("compiling: " + execution.build_script);
  const RunResult result = workshop_.sandbox().run(request, stop);
  built.take(result, request.limits);
  if (built.program) built.files = unpack(result.returned);
  return built;
}

RunRequest ExecutionRunner::request_for(const Execution& execution, const Built& built,
                                        const std::stop_token& stop) {
  const ExecutionLimits& own = execution.limits;
  RunRequest request = workshop_.request_for(
      *built.program, {}, Blob::of(execution.input),
      {own.cpu, own.wall, own.memory, own.output, own.disk, own.tasks, own.stack});
  Strings& command = request.command;
  if (command.size() > 1)
    command.insert(command.end() - 1, execution.runtime_flags.begin(),
                   execution.runtime_flags.end());
  command.insert(command.end(), execution.arguments.begin(), execution.arguments.end());
  command.insert(command.begin(), {"/bin/sh", "-c", starting_script(execution), "sh"});
  const Surroundings& around = surroundings(stop);
  request.confinement = around.confinement;
  request.environment.push_back(around.path);
  request.returns = Returns::descriptor;
  request.timing.overtime = own.overtime;
  for (const auto& [name, bytes] : built.files)
    request.working_files.emplace(name, Blob::of(bytes));
  return request;
}

ExecutionResult ExecutionRunner::run(const Execution& execution, const std::stop_token& stop) {
  const std::shared_ptr<const Built> kept = built_for(execution, stop);
  const Built& built = *kept;
  if (!built.program || (execution.stops_at_warnings && !built.output.empty()))
    return {.compiler_output = built.output};
  const RunRequest request = request_for(execution, built, stop);
  RunResult result = workshop_.sandbox().run(request, stop);
  const std::int64_t most = request.limits.output.count;
  result.errors = result.returned.read(0, most);
  const Ending ending = ending_of(result, *built.program, request.limits);
  return {.compiler_output = built.output,
          .outcome = ending.outcome,
          .message = ending.description.en,
          .output = result.output.read(0, most),
          .errors = std::move(result.errors),
          .exit_code = result.usage.exit_code,
          .signal = result.usage.signal,
          .cpu = result.usage.cpu,
          .wall = result.usage.wall,
          .memory = result.usage.peak};
}

}  // namespace grader::server
