#include "judging/judge/unit_list.hpp"

#include <fnmatch.h>

#include "problems/model/handed_in.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

std::vector<unit::TestCase> cases_of(TestSet& set, bool is_hidden, const std::stop_token& stop) {
  const Problem& problem = set.problem();
  const Submission reference = read_solution(*problem.reference, problem, set.workshop().config());
  if (const auto objection = objection_to(reference, problem))
    throw JudgeError(tr("the reference is not a whole submission: {}", *objection));
  const unit::SuiteSources sources =
      sources_for(problem, with_included(reference, problem), is_hidden);
  if (sources.tests.empty()) {
    throw JudgeError(tr("no file of the tests is written in {}", sources.program.language->name));
  }
  const std::string key = unit::key_of(sources, set.workshop(), stop);
  try {
    const Blob record =
        set.remembered(key, [&] { return Blob::of(to_record(passing_cases(set, sources, stop))); });
    return from_record<std::vector<unit::TestCase>>(record.text());
  } catch (const JudgeError&) {
    // The cause may quote the reference or a hidden test.
    if (problem.reveal == Reveal::everything) throw;
    throw JudgeError(
        tr("The tests could not be run on the problem's reference; `grader verify` shows why."));
  }
}

void name_tests(const std::vector<ListedTest*>& tests) {
  for (ListedTest* listed : tests) listed->name = listed->test.name;
  for (const auto prefix : {&unit::TestCase::scope, &unit::TestCase::file}) {
    std::map<std::string, int> uses;
    for (const ListedTest* listed : tests) ++uses[listed->name];
    for (ListedTest* listed : tests) {
      const std::string& outer = listed->test.*prefix;
      if (uses[listed->name] > 1 && !outer.empty()) listed->name = outer + "::" + listed->name;
    }
  }
}

bool fits_pattern(const ListedTest& listed, const std::string& pattern) {
  const unit::TestCase& test = listed.test;
  const std::string bare(trim(test.name.substr(0, test.name.find_first_of("[("))));
  const Strings names{listed.name,
                      test.name,
                      bare,
                      test.scope,
                      test.file,
                      test.scope + "." + bare,
                      test.scope + "::" + bare};
  return std::ranges::any_of(names, [&](const std::string& name) {
    return name == pattern || (!name.empty() && fnmatch(pattern.c_str(), name.c_str(), 0) == 0);
  });
}

void share_points(std::vector<ListedTest*> left, const Problem& problem) {
  std::vector<TestPoints> rules = std::get<UnitTestProblem>(problem.kind).points;
  if (rules.empty()) rules.push_back({"*", problem.best_score});
  for (const TestPoints& rule : rules) {
    const auto taken = std::ranges::stable_partition(
        left, [&](const ListedTest* listed) { return !fits_pattern(*listed, rule.pattern); });
    if (taken.empty()) {
      throw JudgeError(
          problem.reveal == Reveal::everything
              ? tr("'{}' in 'points' is the name of no test that is left", rule.pattern)
              : tr("A name in the problem's 'points' fits no test; `grader verify` shows which."));
    }
    for (ListedTest* listed : taken)
      listed->worth = rule.points / static_cast<double>(taken.size());
    left.erase(taken.begin(), taken.end());
  }
}

}  // namespace

std::vector<unit::TestCase> UnitTestGroup::cases() const {
  std::vector<unit::TestCase> all;
  all.reserve(tests.size());
  for (const ListedTest& listed : tests) all.push_back(listed.test);
  return all;
}

bool shows_group(const UnitTestProblem& tests, bool is_hidden, Reveal level) {
  if (is_hidden) return level == Reveal::everything;
  return level >= (tests.hidden.empty() ? Reveal::counterexample : Reveal::samples);
}

std::vector<UnitTestGroup> list_unit_tests(TestSet& set, const std::stop_token& stop) {
  const Problem& problem = set.problem();
  const auto& own = std::get<UnitTestProblem>(problem.kind);
  std::vector<UnitTestGroup> groups;
  for (const bool is_hidden : {false, true}) {
    if ((is_hidden ? own.hidden : own.files).empty()) continue;
    UnitTestGroup& group =
        groups.emplace_back(UnitTestGroup{is_hidden, shows_group(own, is_hidden, problem.reveal)});
    for (unit::TestCase& test : cases_of(set, is_hidden, stop))
      group.tests.push_back({std::move(test), ""});
  }
  std::vector<ListedTest*> all;
  for (UnitTestGroup& group : groups) {
    for (ListedTest& listed : group.tests) all.push_back(&listed);
  }
  name_tests(all);
  share_points(all, problem);
  return groups;
}

unit::SuiteSources sources_for(const Problem& problem, Submission program, bool is_hidden) {
  const auto& own = std::get<UnitTestProblem>(problem.kind);
  unit::SuiteSources sources{own.settings, std::move(program)};
  const auto read = [&](const NamedFiles& files) {
    Submission tests{{}, sources.program.language};
    provide(tests, files, problem);
    for (auto& [name, bytes] : tests.data) sources.program.data[name] = std::move(bytes);
    return tests.files;
  };
  sources.tests = read(own.files);
  if (is_hidden) sources.other_tests = std::exchange(sources.tests, read(own.hidden));
  return sources;
}

unit::SuiteSources sources_for(const Problem& problem, const TestWritingProblem& writing,
                               Submission tests) {
  unit::SuiteSources sources{writing.settings, std::move(tests)};
  std::vector<SourceFile>& files = sources.program.files;
  std::ranges::copy_if(files, std::back_inserter(sources.tests),
                       std::not_fn(&SourceFile::provided));
  std::erase_if(files, std::not_fn(&SourceFile::provided));
  provide(sources.program, writing.correct, problem);
  return sources;
}

std::vector<unit::TestCase> passing_cases(TestSet& set, const unit::SuiteSources& sources,
                                          const std::stop_token& stop) {
  Workshop& workshop = set.workshop();
  const unit::Suite suite = unit::build_suite(sources, workshop, stop);
  if (!suite.build.program) {
    throw JudgeError(tr("the reference does not compile with the tests:\n{}{}",
                        shorten(printable(suite.build.output), 2000),
                        suite.build.notes.empty() ? Message{} : suite.build.notes.front()));
  }
  std::vector<unit::TestCase> cases;
  for (const unit::CaseResult& result :
       unit::run_suite(suite, {}, unit_limits(set, *sources.program.language), workshop, stop)) {
    if (result.passed) cases.push_back(result.test);
    if (result.passed || result.was_skipped) continue;
    const std::string& name = result.test.name.empty() ? result.test.id : result.test.name;
    throw JudgeError(
        tr("the reference does not pass the tests: {} {}", printable(name), result.message));
  }
  if (cases.empty())
    throw JudgeError(tr("{} finds no test to run in {}", to_string(sources.settings.framework),
                        sources.tests.front().name));
  return cases;
}

RunLimits unit_limits(TestSet& set, const Language& language) {
  const Problem& problem = set.problem();
  return unit::limits_for(problem.framework()->framework, language,
                          problem.limits(set.workshop().config()), set.workshop());
}

}  // namespace grader
