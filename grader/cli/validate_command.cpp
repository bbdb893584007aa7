#include "cli/invocation.hpp"
#include "problems/testset/test_file.hpp"

namespace grader {
namespace {

struct ValidateFlags {
  std::string problem;
  Strings files;

  void declare(Parser& parser) {
    declare_problem(parser, problem);
    parser.list("FILE", "", files, tr("Inputs; by default standard input"));
    declare_sandbox(parser);
    parser.require("PROBLEM [FILE…]", [this] { return !problem.empty(); });
  }
};

ExitStatus run_validate(const ValidateFlags& flags, const Invocation& invocation) {
  const auto [problem, set, config] = invocation.open_named(flags.problem);
  if (problem.framework() != nullptr)
    throw InputError(tr("{} is judged by unit tests, and has no input", problem.id));
  if (!problem.description && problem.validators.empty()) {
    throw InputError(tr("{} has neither an 'input' nor a 'validator'", problem.id));
  }
  JudgingContext context(invocation, config, {problem.folder});
  TestSet tests(problem, context.workshop);
  std::vector<InputView> views;
  const auto check = [&, &description = problem.description](const std::string& name,
                                                             const Blob& saved) {
    const Blob input = description ? with_last_line_end(saved) : saved;
    InputView& view = views.emplace_back(InputView{name, {}, {}});
    if (description) view.violation = input::validate(*description, input.text()).violation;
    if (!view.violation) view.objection = tests.objection(input, invocation.stop);
  };
  for (const std::string& file : flags.files)
    check(file, read_test_input(file, config.encoding, &invocation.log));
  if (views.empty())
    check("stdin", invocation.standard_input(context.config.tool_limits.output, config.encoding));
  invocation.report(views);
  return std::all_of(views.begin(), views.end(), std::mem_fn(&InputView::valid))
             ? ExitStatus::done
             : ExitStatus::rejected;
}

}  // namespace

Command validate_command() {
  return {"validate", tr("Check inputs against a problem's rules"), run_validate};
}

}  // namespace grader
