// What a package can hold of provided code and the like.

#include "authoring/export/packing.hpp"
#include "languages/family.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/model/submitted.hpp"

namespace grader {
namespace {

/// Another judge gives no file the name that the problem asks for, and starts from `main` or
/// `Main`.
void refuse_unfaithful_code(const Packing& packing) {
  const Problem& problem = packing.problem;
  const Language* language = language_for(problem, packing.tests.workshop().config());
  if (language == nullptr) return;
  const Family& family = family_of(*language);
  const bool is_java = family.name == "java";
  if (!is_java && !family.syntax.has_preprocessor)
    throw packing.refusal(tr("'submit' or 'provided' in {}", family.title));
  for (const auto& [name, file] : problem.provided) {
    const std::string text = open_file(file).text();
    const auto is_included = [&](const std::string& wanted) {
      return contains(text, wanted + "\"");
    };
    if (!is_java && (is_header(name) || written_in(name, *language)) &&
        std::ranges::any_of(problem.submit, is_included))
      throw packing.refusal(tr("{}, which includes a student's file by its name", name));
    if (is_java && name != "Main.java" && !problem.provided.contains("Main.java") &&
        contains(text, "void main"))
      throw packing.refusal(tr("{}, which starts a program but is not named Main.java", name));
  }
}

}  // namespace

void refuse_course_features(const Packing& packing) {
  const Problem& problem = packing.problem;
  const auto any_test = [&](const auto& holds) {
    return std::ranges::any_of(problem.tests,
                               [&](const Test& test) { return holds(test.rules()); });
  };
  if (problem.framework() != nullptr) throw packing.refusal(tr("unit tests"));
  if (problem.make) throw packing.refusal(verbatim("'build: make'"));
  if (problem.checks_leaks) throw packing.refusal(verbatim("'leaks: fail'"));
  if (!problem.libraries.empty()) throw packing.refusal(verbatim("'libraries'"));
  if (!problem.start.empty()) throw packing.refusal(verbatim("'start'"));
  if (any_test([](const TestRules& rules) { return !rules.is_plain(); }))
    throw packing.refusal(tr("this grader's 'arguments', 'files' or 'writes'"));
  if (any_test([](const TestRules& rules) { return rules.award == Award::share; }))
    throw packing.refusal(tr("this grader's 'points' of a checker"));
  refuse_unfaithful_code(packing);
}

std::string provided_code(const Packing& packing) {
  const Language* language = language_for(packing.problem, packing.tests.workshop().config());
  return language == nullptr ? "" : icpc_code(*language);
}

}  // namespace grader
