#include "cli/judge_flags.hpp"

#include "cli/checkout.hpp"
#include "cli/ci_output.hpp"
#include "problems/import/finding.hpp"
#include "problems/import/surroundings.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/testset/test_file.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// With a generator of the user's, a problem that has no tests will do.
LocatedProblem locate_unnamed(const JudgeFlags& flags, const Catalog& catalog, const Log& log) {
  const fs::path source = flags.sources.files.front();
  try {
    return locate_problem(source, catalog);
  } catch (const InputError& error) {
    if (flags.generator.empty() || package_around(source)) throw;
    log.trace(error.what());
  }
  LocatedProblem located;
  located.found.problem.id = printable_line(resolve(source).stem().string());
  located.found.problem.encoding = catalog.encoding_of({});
  return located;
}

}  // namespace

JudgeFlags with_operands_sorted(JudgeFlags flags, const Invocation& invocation) {
  Strings& files = flags.sources.files;
  if (files.empty() && !is_folder(flags.problem)) open_file(flags.problem);  // says what is amiss
  if (files.empty() || (invocation.is_source(flags.problem) && std::ranges::all_of(files, is_file)))
    files.insert(files.begin(), std::exchange(flags.problem, {}));
  return flags;
}

OpenProblem open_for_judging(JudgeFlags& flags, const Invocation& invocation) {
  const bool is_ci = runs_in_ci(invocation.shared.output);
  const Strings& files = flags.sources.files;
  const Catalog catalog =
      is_ci ? catalog_apart_from(files, flags.problem, invocation) : invocation.catalog();
  // In CI or with --set, nothing beside the submission may change the problem that was named. With
  // both, it may not supply an unnamed one either.
  const bool has_set = !invocation.shared.settings.set.empty();
  const bool is_named = !flags.problem.empty();
  const bool is_guarded = is_named ? is_ci || has_set : is_ci && has_set;
  if (!is_guarded) flags.trusted_source = files.front();
  LocatedProblem located = is_named
                               ? locate_named_problem(flags.problem, flags.trusted_source, catalog)
                           : is_guarded ? locate_known_problem(files.front(), catalog)
                                        : locate_unnamed(flags, catalog, invocation.log);
  Problem& problem = located.found.problem;
  flags.problem = located.name;
  if (!located.clue.empty() && !invocation.wants_json()) {
    print_aside(printable_line(
                    tr("Problem: {}, from {}", problem.title, located.clue).in(invocation.locale)) +
                "\n");
  }
  flags.limits.apply_to(problem);
  flags.judging.apply_to(problem);
  if (is_ci && flags.judging.reveal.empty())
    problem.reveal = std::min(problem.reveal, Reveal::counterexample);
  return invocation.open(std::move(located.found));
}

void require_revealed_inputs(const Problem& problem) {
  if (problem.reveal >= Reveal::counterexample) return;
  throw InputError(
      tr("{} does not reveal the answers to new inputs; --reveal overrules that", problem.id));
}

void take_own_input(Problem& problem, const std::string& file, const Invocation& invocation,
                    Workshop& workshop) {
  if (!problem.has_answers()) {
    throw InputError(tr("{} has no reference solution to answer new inputs", problem.id));
  }
  require_revealed_inputs(problem);
  // A package's samples may have a subtask, and rules, of their own.
  Test own{.name = file,
           .sample = true,
           .input = StoredInput{file},
           .answer = std::nullopt,
           .subtask = problem.tests.front().subtask,
           .own_rules = problem.usual_rules ? problem.usual_rules : problem.tests.back().own_rules};
  TestSet tests(problem, workshop);
  Blob input = tests.fresh_input(own, invocation.stop);
  if (problem.description && input::validate(*problem.description, input.text()).violation) {
    own.input = LiteralInput{tidied_input(input.text())};
    input = tests.fresh_input(own, invocation.stop);
  }
  if (const auto fault = tests.fault_in(input, invocation.stop))
    throw InputError(verbatim(file + ": ") + *fault);
  std::erase_if(problem.tests, [](const Test& test) { return test.sample; });
  problem.tests.insert(problem.tests.begin(), own);
}

}  // namespace grader
