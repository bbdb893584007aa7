#include "judging/judge/checkup.hpp"

#include <algorithm>

#include "languages/ending.hpp"
#include "languages/family.hpp"
#include "support/base/display.hpp"

namespace grader {

namespace {

/// A correct program, with an input and its answer.
struct KnownGood {
  std::string source;
  std::optional<Signature> signature;
  std::string input;
  std::string answer;
};

KnownGood known_good(const Language& language, bool as_function) {
  if (!as_function) return {language.check, std::nullopt, "41\n", "42"};
  const Signature signature{
      "solution", {{"a", parse_type("int[][]")}, {"b", parse_type("string")}}, parse_type("int")};
  return {functions_of(language).starter(signature), signature, "[[1]]\n\"b\"\n", "0"};
}

}  // namespace

void require_working_language(const Language& language, bool as_function, bool recompile,
                              Workshop& workshop, const std::stop_token& stop, Bytes memory) {
  if (language.check.empty()) return;
  const KnownGood good = known_good(language, as_function);
  const Submission sample{{{"main" + language.extensions.front(), good.source}}, &language};
  const Recipe recipe = workshop.plan(sample, good.signature, stop);
  const Build build = recompile ? workshop.rebuild(recipe, stop) : workshop.build(recipe, stop);
  if (!build.program) {
    throw JudgeError(
        tr("{} is broken on this machine: even a small, correct program does not compile: {}",
           language.name, shorten(trim(build.output), 600)));
  }
  Limits ample = workshop.config().tool_limits;
  ample.memory = std::max(memory, mebibytes(256));
  const RunLimits limits = workshop.limits_for(language, ample);
  const RunResult result = workshop.run(*build.program, {}, Blob::of(good.input), limits, stop);
  const std::string output = result.returned.read(0, 600);
  if (result.outcome == Outcome::finished && trim(output) == good.answer) return;
  throw JudgeError(tr("{} is broken on this machine: even a small, correct program fails: {} {}",
                      language.name, ending_of(result, *build.program, limits).description,
                      shorten(trim(output + result.errors), 600)));
}

LanguageCheck check_language(const Language& language, Workshop& workshop,
                             const std::stop_token& stop) {
  LanguageCheck check;
  check.id = language.id;
  check.name = language.name;
  try {
    const Toolchain& toolchain = workshop.toolchain(language, stop);
    check.status = LanguageCheck::Status::broken;
    check.program = toolchain.program;
    check.version =
        toolchain_version(toolchain, workshop.config().toolchains.at(language.toolchain), stop);
    require_working_language(language, false, true, workshop, stop);
    check.status = LanguageCheck::Status::works;
  } catch (const JudgeError& error) {
    check.problem = error.message();
  }
  return check;
}

}  // namespace grader
