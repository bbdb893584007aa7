#include <sys/stat.h>

#include "cli/function_source.hpp"
#include "cli/invocation.hpp"
#include "cli/saved_description.hpp"
#include "problems/formats/native.hpp"
#include "problems/import/finding.hpp"
#include "problems/inference/infer.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

struct DescribeFlags {
  std::string problem;
  std::string source;
  bool save = false;

  void declare(Parser& parser) {
    declare_problem(parser, problem);
    parser.option("FILE", "", source, tr("Your source, beside which a description is kept"));
    parser.flag("--save", save, tr("Keep the inferred description, so that you can correct it"));
    declare_sandbox(parser);
    parser.require("[PROBLEM] [FILE] [--save]", [this] { return !problem.empty(); });
  }
};

Message basis_text(InferredInput::Basis basis) {
  if (basis == InferredInput::Basis::validator) return tr("Inferred from the problem's validator.");
  if (basis == InferredInput::Basis::statement)
    return tr("Inferred from the statement and the samples.");
  return tr("Inferred from the samples alone.");
}

std::string with_comments(const InferredInput& inferred, Locale locale) {
  const auto comment = [&](const Message& message) {
    return "# " + printable_in_log(printable_line(message.in(locale))) + "\n";
  };
  std::string text = comment(basis_text(inferred.basis) + tr(" Check it against the problem."));
  for (const Message& doubt : inferred.doubts) text += comment(verbatim("- ") + doubt);
  return text + inferred.yaml;
}

InputError nothing_inferred(TestSet& tests, const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  const Message cause = tr("no description of the input of {} could be inferred", problem.id);
  if (problem.is_interactive() || problem.lacks_interactor)
    return InputError(cause + tr(", since it is interactive"));
  if (known_inputs(tests, stop).empty()) {
    return InputError(cause + tr(", since no input is known; paste a sample into the statement, "
                                 "or save it as 1.in and 1.out"));
  }
  const Message by_hand = tr("write one under input: yourself, as docs/input.md shows");
  if (problem.statements.empty() && problem.brought_statement.empty()) {
    return InputError(cause + tr(" from its tests alone; paste the statement, with its input "
                                 "format and constraints, into README.md beside your source, or {}",
                                 by_hand));
  }
  return InputError(cause + tr(", since none fits all its samples; check that the statement has "
                               "its input format and constraints, or {}",
                               by_hand));
}

/// With `>>`, the file's last line may lack its end.
bool is_appending() {
  struct stat status{};
  return fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

DescriptionView description_of(Problem& problem, const fs::path& source, bool save,
                               const Invocation& invocation, Workshop& workshop) {
  if (problem.framework() != nullptr)
    throw InputError(tr("{} is judged by unit tests, and has no input", problem.id));
  const std::optional<fs::path> saved = take_saved_description(problem, source);
  if (problem.description) {
    const fs::path file = saved.value_or(problem.folder / problem_file_name);
    if (!save) return {problem.id, description_in(file, problem.encoding)};
    throw InputError(problem.as_known(
        tr("{} has a description already, so nothing was written", file.string())));
  }
  TestSet tests(problem, workshop);
  const bool is_readable = !problem.is_interactive() && !problem.lacks_interactor;
  const auto inferred = is_readable ? infer_input(tests, invocation.stop) : std::nullopt;
  if (!inferred) throw nothing_inferred(tests, invocation.stop);
  DescriptionView view{problem.id, with_comments(*inferred, invocation.locale), inferred};
  if (save) view.saved = save_description(view.yaml, problem, source);
  return view;
}

ExitStatus run_describe(const DescribeFlags& flags, const Invocation& invocation) {
  const bool is_source = flags.source.empty() && invocation.is_source(flags.problem);
  const std::string source = is_source ? flags.problem : flags.source;
  const auto beside = source.empty() ? std::nullopt : std::optional<fs::path>(source);
  const Catalog catalog = invocation.catalog();
  OpenProblem found =
      invocation.open((is_source ? locate_problem(source, catalog)
                                 : locate_named_problem(flags.problem, beside, catalog))
                          .found);
  JudgingContext context(invocation, found.config, {found.problem.folder});
  if (!source.empty()) {
    fit_problem_to_source(found.problem, flags.problem,
                          invocation.submission({{source}, ""}, context.config, found.problem));
  }
  const DescriptionView view =
      description_of(found.problem, source, flags.save, invocation, context.workshop);
  if (invocation.wants_json()) {
    print(to_json(view, invocation.locale));
    return ExitStatus::done;
  }
  print((is_appending() ? "\n" : "") + printable(view.yaml));
  if (!view.saved.empty()) {
    print_aside(tr("Saved in {}. It is yours now: correct it there.\n", printable_line(view.saved))
                    .in(invocation.locale));
  }
  return ExitStatus::done;
}

}  // namespace

Command describe_command() {
  return {"describe", tr("Print or infer the description of a problem's input"), run_describe};
}

}  // namespace grader
