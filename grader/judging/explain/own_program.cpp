#include "judging/explain/own_program.hpp"

#include "judging/judge/compile.hpp"
#include "languages/ending.hpp"
#include "problems/model/handed_in.hpp"
#include "support/base/display.hpp"

namespace grader {

Program build_own_program(const fs::path& file, const std::optional<Signature>& signature,
                          Workshop& workshop, const std::stop_token& stop) {
  Tool tool{file};
  if (const fs::path header = file.parent_path() / "testlib.h"; is_file(header))
    tool.testlib = header;
  const Submission source = read_tool(tool, workshop.config());
  // One that never names the function is a whole program, which reads the arguments itself.
  const bool is_function = signature && std::ranges::any_of(source.files, [&](const auto& each) {
                             return contains_any(each.text, {signature->name, "class Solution"});
                           });
  Build build =
      compile_submission(source, is_function ? signature : std::nullopt, false, workshop, stop);
  if (build.program) return std::move(*build.program);
  throw InputError(tr("{} does not compile:\n{}{}", file.string(), shorten(build.output, 2000),
                      build.notes.empty() ? Message{} : build.notes.front()));
}

Program build_own_solution(const fs::path& file, const Problem& problem, Workshop& workshop,
                           const std::stop_token& stop) {
  if (!problem.provided.empty() || !problem.libraries.empty()) {
    Build build = compile_for(problem, read_solution({file}, problem, workshop.config()), false,
                              workshop, stop);
    if (build.program) return std::move(*build.program);
  }
  return build_own_program(file, problem.signature(), workshop, stop);
}

RunLimits own_program_limits(const Program& program, Duration time, const Workshop& workshop) {
  RunLimits limits = workshop.limits_for(*program.recipe.language, workshop.config().tool_limits);
  limits.cpu = time;
  limits.wall = apply(workshop.config().wall, time);
  return limits;
}

Message own_program_fault(const RunResult& run, const Program& program, const RunLimits& limits) {
  const Message ending = ending_of(run, program, limits).description;
  const auto lines = split_lines(trim(run.errors));
  if (lines.empty() || contains(ending.en, trim(lines.back()))) return ending;
  return ending + verbatim(" (" + printable(shorten(trim(lines.back()), 200)) + ")");
}

}  // namespace grader
