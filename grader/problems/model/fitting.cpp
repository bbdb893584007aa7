#include "problems/model/fitting.hpp"

#include <set>

#include "support/base/error.hpp"

namespace grader {
namespace {

Message language_fault(const Tool& tool) {
  const std::string extension = tool.source.extension();
  const std::map<std::string, std::string> names{{".ctd", "checktestdata"}, {".viva", "VIVA"}};
  const std::string name = !tool.language.empty()      ? tool.language
                           : names.contains(extension) ? names.at(extension)
                                                       : extension;
  return name.empty() ? tr("its language is not supported")
                      : tr("its language ({}) is not supported", name);
}

}  // namespace

std::vector<const Tool*> needed_for_verdicts(const Problem& problem) {
  std::vector<const Tool*> tools;
  for (const Checker* checker : problem.checkers()) tools.push_back(&checker->tool);
  for (const Test& test : problem.tests) {
    if (const auto* generated = std::get_if<GeneratedInput>(&test.input))
      tools.push_back(&generated->generator);
    if (!test.answer && problem.reference && !problem.is_interactive())
      tools.push_back(&*problem.reference);
  }
  return tools;
}

void fit_to(const Config& config, Problem& problem) {
  if (!problem.origin.is_imported) return;
  std::set<fs::path> seen;
  for (const Tool* tool : needed_for_verdicts(problem)) {
    if (!seen.insert(tool->source).second) continue;
    try {
      if (!is_supported(*tool, config)) throw InputError({tool->source}, language_fault(*tool));
      read_tool(*tool, config);
    } catch (const InputError& error) {
      throw InputError(problem.as_known(error.message()));
    }
  }
  const auto is_foreign = [&](const Tool& tool) { return !is_supported(tool, config); };
  problem.lacks_a_validator |=
      std::erase_if(problem.validators, [&](const Validator& validator) {
        if (!is_foreign(validator.tool)) return false;
        problem.skipped.push_back(problem.as_known(tr(
            "{} is skipped: {}", validator.tool.source.string(), language_fault(validator.tool))));
        return true;
      }) > 0;
  std::erase_if(problem.generators, [&](const GeneratedInput& command) {
    return problem.validators.empty() || is_foreign(command.generator);
  });
  if (problem.reference && is_foreign(*problem.reference)) problem.reference.reset();
  // The one that was skipped may be the one that refuses them.
  std::erase_if(problem.self_tests, [&](const SelfTest& trial) {
    return problem.lacks_a_validator && !trial.output && !trial.must_pass;
  });
}

const ExampleSubmission* example_at(const fs::path& path, const Problem& problem) {
  const fs::path place = resolve(path);
  if (!problem.origin.is_imported || !is_beneath(place, problem.folder)) return nullptr;
  for (const ExampleSubmission& example : problem.submissions) {
    if (resolve(example.program.source) == place) return &example;
  }
  return nullptr;
}

}  // namespace grader
