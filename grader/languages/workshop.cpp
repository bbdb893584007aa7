#include "languages/workshop.hpp"

#include "languages/arguments.hpp"
#include "languages/driver.hpp"
#include "languages/family.hpp"
#include "languages/make.hpp"
#include "sandbox/shell_limits.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

std::optional<Message> exceeded_limit(const RunResult& result, const Limits& limits) {
  const auto stopped = [](const std::string& limit) {
    return tr("The compiler was stopped at its limit of {}.", limit);
  };
  if (result.outcome == Outcome::cpu || result.outcome == Outcome::wall) {
    return stopped(to_string(limits.time));
  }
  if (result.outcome == Outcome::memory) return stopped(to_string(limits.memory));
  if (result.outcome != Outcome::disk &&
      !contains_any(result.errors, {"No space left on device", "File size limit exceeded"})) {
    return std::nullopt;
  }
  return tr("The compiler's files passed the limit of {}.", to_string(limits.disk));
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

const HelperReady& Workshop::protection() {
  try {
    return protection_.get("", [&] {
      for (const Message& warning : address_space_warnings()) log().warn(warning);
      return sandbox_.prepare(confinement_for(Policy::program, nullptr, config_));
    });
  } catch (const JudgeError& error) {
    throw JudgeError(error.message() + tr(". `grader doctor` says what to do."));
  }
}

const Toolchain& Workshop::toolchain(const Language& language, const std::stop_token& stop) {
  return toolchains_.get(language.toolchain, [&] {
    Toolchain found = find_toolchain(config_.toolchains.at(language.toolchain), cache_, stop);
    if (is_public(found.program) || protection().mode != SandboxMode::uid) return found;
    throw JudgeError(
        tr("the uid sandbox cannot use {}, which only root can reach; install it for "
           "all users",
           found.program.string()));
  });
}

Recipe Workshop::plan(const Submission& submission, const std::optional<Signature>& signature,
                      const std::stop_token& stop) {
  const Language& language = *submission.language;
  return plan_as(language, {&language, {}, lay_out(submission, signature), signature, {}}, stop);
}

Recipe Workshop::plan_as(const Language& language, Recipe recipe, const std::stop_token& stop) {
  recipe.language = &language;
  recipe.layout.files.insert(language.support_files.begin(), language.support_files.end());
  recipe.toolchain = toolchain(language, stop);
  recipe.linking = {};
  if (const auto link = family_of(language).building.link) {
    link(recipe, cache_, stop);
  } else if (!recipe.layout.libraries.empty()) {
    throw JudgeError(
        tr("this problem names 'libraries', but only C, C++, Java and Python can use those, and "
           "not {}",
           language.name));
  }
  if (recipe.layout.make) {
    use_make(recipe, toolchains_.get("make", [&] {
      return find_toolchain(config_.toolchains.at("make"), cache_, stop);
    }));
  }
  const auto objection = family_of(language).building.objection;
  if (objection != nullptr && !recipe.layout.defect) recipe.layout.defect = objection(recipe);
  Hasher hasher;
  hasher.add("program").add(recipe.toolchain.identity).add(recipe.layout.flags);
  if (!recipe.linking.version.empty()) hasher.add(recipe.linking.version);
  if (recipe.layout.checks_leaks) hasher.add("leaks");  // results are remembered by this key too
  // Outside the sandbox a source can include any file, so that build must not be used inside.
  if (protection().mode == SandboxMode::none) hasher.add("unconfined");
  for (const Strings* pattern : {&language.compile, &language.run, &language.environment}) {
    hasher.add(recipe.expand(*pattern, {}));
  }
  for (const auto& [name, text] : recipe.layout.files) hasher.add(name).add(text);
  recipe.key = hasher.digest();
  return recipe;
}

Build Workshop::build(Recipe recipe, const std::stop_token& stop,
                      const std::function<bool()>& are_errors_wanted) {
  const std::optional<Blob> files = cache_.find(recipe.key);
  const std::optional<Blob> output = files ? cache_.find(output_key(recipe)) : std::nullopt;
  if (!output) return rebuild(std::move(recipe), stop, are_errors_wanted);
  return compiled(std::move(recipe), *files, output->text());
}

Build Workshop::rebuild(Recipe recipe, const std::stop_token& stop,
                        const std::function<bool()>& are_errors_wanted) {
  if (recipe.language->compile.empty()) return compiled(std::move(recipe), Blob::of(""), "");
  const RunResult result = compiler_.compile(recipe, stop, are_errors_wanted);
  if (result.outcome == Outcome::finished) {
    cache_.store(recipe.key, result.returned);
    cache_.store(output_key(recipe), Blob::of(result.errors));
    return compiled(std::move(recipe), result.returned, result.errors);
  }
  Build failed{std::nullopt, readable(result.errors, recipe.layout), {}};
  failed.too_large = contains_any(result.errors, recipe.language->too_large);
  for (const auto& note : {exceeded_limit(result, config_.compiler_limits), recipe.layout.defect,
                           fault_of_make(recipe, result)}) {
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

RunRequest Workshop::request_for(const Program& program, const Strings& arguments,
                                 const Blob& input, const RunLimits& limits) const {
  const Recipe& recipe = program.recipe;
  Strings command = recipe.expand(recipe.language->run, limits.memory);
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Linking& linking = recipe.linking;
  if (const auto flag = std::ranges::find(command, "-cp");
      !linking.class_path.empty() && command.end() - flag > 1)
    flag[1] = join(linking.class_path, ":") + ":" + flag[1];
  const bool interpreted = !command.front().starts_with(program_folder);
  RunRequest request{
      confinement_for(recipe.language->is_script ? Policy::compiler : Policy::program,
                      interpreted ? &recipe.toolchain : nullptr, config_),
      program.bundle,
      command,
      recipe.expand(recipe.language->environment, limits.memory),
      limits,
      input};
  std::ranges::copy(linking.environment, std::back_inserter(request.environment));
  for (const auto& [name, text] : recipe.layout.data)
    request.working_files.emplace(name, Blob::of(text));
  if (recipe.signature) {
    request.input = Blob::of(encode_arguments(input.text(), *recipe.signature,
                                              family_of(*recipe.language), recipe.layout.calls));
    request.returns = Returns::descriptor;
  }
  return request;
}

RunResult Workshop::run(const Program& program, const Strings& arguments, const Blob& input,
                        const RunLimits& limits, const std::stop_token& stop, Timing timing) {
  RunRequest request = request_for(program, arguments, input, limits);
  request.timing = timing;
  return run(program, request, stop);
}

RunResult Workshop::run(const Program& program, const RunRequest& request,
                        const std::stop_token& stop) {
  RunResult result = sandbox_.run(request, stop);
  result.errors = program.recipe.layout.with_original_names(std::move(result.errors));
  return result;
}

}  // namespace grader
