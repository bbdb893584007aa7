#include "problems/testset/runs.hpp"

#include "languages/results.hpp"
#include "problems/compare/trim.hpp"
#include "problems/testset/test_file.hpp"
#include "problems/testset/written.hpp"

namespace grader {
namespace {

RunRequest solution_request(TestSet& tests, const Program& program, const TestData& data,
                            const RunLimits& limits, Timing timing) {
  const Conventions& conventions = tests.problem().conventions;
  const TestRules& rules = tests.rules_or_usual(data.rules);
  const bool reads_stdin = conventions.input_file.empty() && !tests.problem().is_interactive();
  RunRequest request = tests.workshop().request_for(
      program, rules.arguments, reads_stdin ? data.input : Blob::of(""), limits);
  request.timing = timing;
  request.confinement.policy = conventions.policy;
  for (const auto& [name, file] : rules.files)
    request.working_files.insert_or_assign(name, open_file(file));
  if (!conventions.input_file.empty())
    request.working_files.insert_or_assign(conventions.input_file, data.input);
  if (!conventions.output_file.empty()) {
    request.returns = Returns::descriptor;
    request.result_name = conventions.output_file;
  }
  if (!rules.written.empty()) request.returns = Returns::everything;
  return request;
}

/// The sandbox hands back only regular files, so a link in the place of one counts as none.
Blob with_written_files(const RunResult& result, const Strings& names) {
  ProgramOutput output{result.output.text(), {}};
  for (const std::string& name : result.outcome == Outcome::finished ? names : Strings{}) {
    if (const std::optional<Blob> file = extract(result.returned, name))
      output.files[name] = file->text();
  }
  return Blob::of(output.text());
}

RunRequest checker_request(TestSet& tests, const Checker& checker, const TestData& data,
                           const Blob& output, const Files& feedback, const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  std::map<std::string, Blob> files;
  const auto path_of = [&](const std::string& name, const Blob& content) {
    files.emplace("grader-data/" + name, content);
    return fmt::format("{}/grader-data/{}", program_folder, name);
  };
  Strings arguments{path_of("input", data.input), path_of("answer", data.answer)};
  if (checker.protocol == Checker::Protocol::icpc) {
    const Strings& more = tests.rules_or_usual(data.rules).checker_arguments;
    arguments.emplace_back("out/");
    arguments.insert(arguments.end(), more.begin(), more.end());
  } else {
    const bool interacts = problem.is_interactive() && &checker == &problem.interactor();
    arguments.insert(arguments.begin() + 1,
                     interacts ? std::string("out/") + interactor_log : path_of("output", output));
  }
  Workshop& workshop = tests.workshop();
  const Program& program =
      tests.tools().program(tests.tools().recipe(checker.tool, std::nullopt, stop), stop);
  output.seal();
  RunRequest request = workshop.request_for(
      program, arguments, output,
      workshop.limits_for(*program.recipe.language, workshop.config().checker_limits));
  request.confinement.policy = Policy::compiler;  // which may write files in every mode
  request.bundle = with_files(program.bundle, files);
  // A script may have to keep a copy of the output and the answer.
  if (program.recipe.language->is_script)
    request.limits.disk = request.limits.disk + Bytes{output.size() + data.answer.size()};
  for (const auto& [name, text] : feedback)
    request.working_files.insert_or_assign("out/" + name, Blob::of(text));
  request.returns = Returns::feedback;
  return request;
}

}  // namespace

RunResult run_on(TestSet& tests, const Program& program, const TestData& data,
                 const RunLimits& limits, Timing timing, const std::stop_token& stop) {
  const RunRequest request = solution_request(tests, program, data, limits, timing);
  RunResult result = tests.workshop().run(program, request, stop);
  if (const Strings& written = tests.rules_or_usual(data.rules).written; !written.empty())
    result.returned = with_written_files(result, written);
  if (result.outcome == Outcome::finished)
    result.returned = function_result(result.returned, data.answer, program.recipe);
  if (result.outcome != Outcome::output || !tests.problem().conventions.output_limit_comes_last)
    return result;
  RunResult whole = tests.workshop().sandbox().run_unheard(request, stop);
  if (whole.outcome == Outcome::finished) return result;
  whole.output = whole.returned = result.returned;
  whole.errors = program.recipe.layout.with_original_names(std::move(whole.errors));
  return whole;
}

RunResult run_checker(TestSet& tests, const Checker& checker, const TestData& data,
                      const Blob& output, const Files& feedback, const std::stop_token& stop) {
  const auto as_shown = tests.problem().conventions.checker_wants_trimmed ? without_trailing_blanks
                                                                          : output_with_line_feeds;
  const TestData shown{data.input, as_shown(data.answer), data.rules};
  return tests.workshop().sandbox().run(
      checker_request(tests, checker, shown, as_shown(output), feedback, stop), stop);
}

RunResult converse(TestSet& tests, const Program& program, const TestData& data, const Talk& talk,
                   const std::function<bool(const RunResult&)>& is_final,
                   const std::stop_token& stop) {
  RunRequest partner =
      checker_request(tests, tests.problem().interactor(), data, Blob::of(""), talk.feedback, stop);
  partner.limits.cpu += talk.limits.wall;  // however busy the submission keeps it
  partner.limits.wall += talk.limits.wall;
  RunResult result = tests.workshop().sandbox().converse(
      solution_request(tests, program, data, talk.limits, talk.timing), partner, is_final, stop);
  result.errors = program.recipe.layout.with_original_names(std::move(result.errors));
  return result;
}

}  // namespace grader
