#include "course/grading/problem_key.hpp"

#include "course/handin/own_files.hpp"
#include "judging/judge/unit_list.hpp"
#include "problems/model/submitted.hpp"

namespace grader {
namespace {

void hash_files(Hasher& hasher, const std::string& role, const NamedFiles& files) {
  for (const auto& [name, path] : files) hasher.add(role).add(name).add(digest_of(open_file(path)));
}

void hash_framework(Hasher& hasher, const Problem& problem) {
  const FrameworkSettings& settings = *problem.framework();
  hasher.add(fmt::format("{} {}", to_string(settings.framework), settings.runs_disabled))
      .add(settings.flags);
  if (const auto* unit = std::get_if<UnitTestProblem>(&problem.kind)) {
    hash_files(hasher, "tests", unit->files);
    hash_files(hasher, "hidden", unit->hidden);
    hash_files(hasher, "reference", files_at(problem.reference.value().source));
    for (const TestPoints& rule : unit->points)
      hasher.add(rule.pattern).add(fmt::format("{}", rule.points));
    return;
  }
  const auto& writing = std::get<TestWritingProblem>(problem.kind);
  hash_files(hasher, "correct", writing.correct);
  for (const auto& [name, files] : writing.faulty) hash_files(hasher, "faulty " + name, files);
}

}  // namespace

void hash_provided_parts(Hasher& hasher, const Problem& problem) {
  hash_files(hasher, "provided", problem.provided);
  if (!problem.submit.empty()) hasher.add("submit").add(problem.submit);
  if (!problem.libraries.empty()) hasher.add("libraries").add(problem.libraries);
  if (problem.make) hasher.add("make").add(problem.make->target).add(problem.make->program);
  if (!problem.start.empty()) hasher.add("start").add(problem.start);
  if (problem.checks_leaks) hasher.add("leaks");
  if (problem.framework() != nullptr) hash_framework(hasher, problem);
}

std::string key_of_program(TestSet& tests, const Submission& submission,
                           const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  Submission program = with_included(submission, problem);
  if (const auto* unit = std::get_if<UnitTestProblem>(&problem.kind)) {
    return unit::key_of(sources_for(problem, std::move(program), {!unit->hidden.empty()}),
                        tests.workshop(), stop);
  }
  if (const auto* writing = std::get_if<TestWritingProblem>(&problem.kind))
    return unit::key_of(sources_for(problem, *writing, std::move(program)), tests.workshop(), stop);
  return tests.workshop().plan(program, problem.signature(), stop).key;
}

Strings unit_test_names(TestSet& tests, const std::stop_token& stop) {
  Strings names;
  if (const auto* writing = std::get_if<TestWritingProblem>(&tests.problem().kind)) {
    names.emplace_back("correct");
    for (const auto& [name, files] : writing->faulty) names.push_back("faulty/" + name);
  }
  if (!std::holds_alternative<UnitTestProblem>(tests.problem().kind)) return names;
  try {
    for (const UnitTestGroup& group : list_unit_tests(tests, stop)) {
      for (const ListedTest& test : group.tests) names.push_back(test.name);
    }
  } catch (const Error&) {
    return {};  // judging says why
  }
  return names;
}

}  // namespace grader
