#include "judge/checkup.hpp"

#include "base/display.hpp"
#include "language/ending.hpp"

namespace grader {
namespace {

/// Throws JudgeError, saying what went wrong.
void run_check_program(const Language& language, Workshop& workshop, const std::stop_token& stop) {
  const Submission sample{{{"main" + language.extensions.front(), language.check}}, &language};
  const Build build = workshop.rebuild(workshop.plan(sample, std::nullopt, stop), stop);
  if (!build.program) {
    throw JudgeError(tr("a small program does not compile: {}",
                        "간단한 프로그램이 컴파일되지 않습니다: {}",
                        shorten(trim(build.output), 600)));
  }
  const RunLimits limits = workshop.limits_for(language, workshop.config().limits);
  const RunResult result = workshop.run(*build.program, {}, Blob::of("41\n"), limits, stop);
  const std::string output = result.output.read(0, 600);
  if (result.outcome == Outcome::finished && trim(output) == "42") return;
  throw JudgeError(tr("a small program does not work: {} {}",
                      "간단한 프로그램이 동작하지 않습니다: {} {}",
                      ending_of(result, *build.program, limits).description,
                      shorten(trim(output + result.errors), 600)));
}

}  // namespace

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
    if (!language.check.empty()) run_check_program(language, workshop, stop);
    check.status = LanguageCheck::Status::works;
  } catch (const JudgeError& error) {
    check.problem = error.message();
  }
  return check;
}

}  // namespace grader
