#include "languages/make.hpp"

#include <elf.h>

#include <cstring>

#include "languages/family.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// The stand-ins for compilers lie in the program folder, since nothing can be run from `out`.
constexpr const char* make_script = R"(export GRADER_PATH="$PATH" GRADER_BUILD="$PWD/out"
PATH=${PWD%/*}/program:$PATH
cd out && exec "$@")";

/// Takes out the Makefile's flags that would undo ours, which follow it.
constexpr const char* stand_in_script = R"(#!/bin/sh
for word; do
  shift
  case $word in -static | -s | -flto* | -fsanitize=*) ;; *) set -- "$@" "$word" ;; esac
done
PATH=$GRADER_PATH
exec "${0##*/}" "$@")";

Strings flags_for_make(const Recipe& recipe, Bytes memory) {
  const Language& language = *recipe.language;
  const auto sanitizers = std::ranges::search(language.compile, language.sanitize);
  Strings flags = sanitizers.empty()
                      ? Strings{}
                      : recipe.expand({sanitizers.begin(), language.compile.end()}, memory);
  for (const std::string& flag : recipe.layout.flags) {
    // Without its object files, make would fail for another reason.
    if (!is_one_of(flag, family_of(language).building.check_only)) flags.push_back(flag);
  }
  return flags;
}

Files compiler_stand_ins(const Strings& flags) {
  if (flags.empty()) return {};
  std::string script = stand_in_script;
  for (const std::string& flag : flags) {
    script +=
        " '" +
        replace_all(replace_all(flag, "'", R"('\'')"), program_folder, R"('"$GRADER_BUILD"')") +
        "'";
  }
  script += "\n";
  return {{"cc", script}, {"gcc", script}, {"c++", script}, {"g++", script}};
}

bool is_executable_file(const std::string& name, std::string_view bytes) {
  Elf64_Ehdr header{};
  if (bytes.size() < sizeof header || !bytes.starts_with(ELFMAG)) return false;
  std::memcpy(&header, bytes.data(), sizeof header);
  return header.e_type == ET_EXEC ||
         (header.e_type == ET_DYN && !name.ends_with(".so") && !contains(name, ".so."));
}

Strings executables_in(const Files& folder, const Layout& layout) {
  Strings names;
  for (const auto& [name, bytes] : folder) {
    const bool was_given = layout.files.contains(name) && layout.files.at(name) == bytes;
    if (!was_given && is_executable_file(name, bytes)) names.push_back(name);
  }
  return names;
}

/// Empty if it is not among those that were made.
std::string program_among(const Strings& made, const MakeRule& rule) {
  const std::string& named = rule.program.empty() ? rule.target : rule.program;
  if (is_one_of(named, made)) return named;
  return rule.program.empty() && made.size() == 1 ? made.front() : "";
}

}  // namespace

void use_make(Recipe& recipe, const Toolchain& make) {
  recipe.make = make.program;
  recipe.linking.use(make.program, recipe.toolchain);
  recipe.linking.version += recipe.layout.make->target + "\n" + recipe.layout.make->program;
  // A Makefile may ask for AddressSanitizer, whose own leak check needs ptrace.
  const auto sets_options = [](const std::string& entry) {
    return entry.starts_with("ASAN_OPTIONS=");
  };
  if (std::ranges::none_of(recipe.language->environment, sets_options))
    recipe.linking.environment.emplace_back("ASAN_OPTIONS=detect_leaks=0");
}

RunResult run_make(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop) {
  const MakeRule& rule = *recipe.layout.make;
  RunRequest request = compiler.request_for(recipe);
  request.bundle = pack(compiler_stand_ins(flags_for_make(recipe, request.limits.memory)));
  for (const auto& [name, text] : recipe.layout.files)
    request.working_files.emplace("out/" + name, Blob::of(text));
  // The files' times mean nothing here, so every target is made.
  request.command = {"/bin/sh",   "-c",       make_script,    "make",
                     recipe.make, "--silent", "--always-make"};
  if (!rule.target.empty()) request.command.push_back(rule.target);
  request.environment.push_back("PATH=" + recipe.toolchain.program.parent_path().string() +
                                ":/usr/bin:/bin");
  RunResult result = compiler.run(request, *recipe.language, stop);
  if (result.outcome != Outcome::finished) return result;
  const Files folder = unpack(result.returned);
  const std::string program = program_among(executables_in(folder, recipe.layout), rule);
  if (program.empty()) {
    result.outcome = Outcome::failed;
  } else {
    result.returned = pack({{"program", folder.at(program)}}).packed;
  }
  return result;
}

std::optional<Message> fault_of_make(const Recipe& recipe, const RunResult& result) {
  if (!recipe.layout.make || result.outcome != Outcome::failed || result.usage.exit_code != 0 ||
      result.usage.signal != 0)
    return std::nullopt;
  const Strings made = executables_in(unpack(result.returned), recipe.layout);
  if (made.empty()) return tr("make ended well, but built no program.");
  const std::string names = printable_line(shorten(join(made, ", "), 300));
  if (const std::string& wanted = recipe.layout.make->program; !wanted.empty())
    return tr("make built no program named {}. It built: {}.", wanted, names);
  return tr(
      "make built several programs: {}. It must build only one, unless the problem names the one "
      "to run.",
      names);
}

}  // namespace grader
