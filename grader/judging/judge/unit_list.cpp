#include "judging/judge/unit_list.hpp"

#include <fnmatch.h>

#include "judging/unit/cutting.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// Its words may quote the reference or a hidden test.
class ProblemFault : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

std::vector<unit::TestCase> cases_of(TestSet& set, const UnitTestGroup& group,
                                     const std::stop_token& stop) {
  const Problem& problem = set.problem();
  const Submission reference = read_solution(*problem.reference, problem, set.workshop().config());
  if (const auto objection = objection_to(reference, problem))
    throw JudgeError(tr("the reference is not a whole submission: {}", *objection));
  const unit::SuiteSources sources = sources_for(problem, with_included(reference, problem), group);
  if (sources.tests.empty()) {
    throw JudgeError(tr("no file of the tests is written in {}", sources.program.language->name));
  }
  const Blob record = set.remembered(unit::key_of(sources, set.workshop(), stop), [&] {
    return Blob::of(to_record(passing_cases(set, sources, stop)));
  });
  return from_record<std::vector<unit::TestCase>>(record.text());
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
  const std::string bare = unit::function_of(test);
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
      throw ProblemFault(tr("'{}' in 'points' is the name of no test that is left", rule.pattern));
    }
    for (ListedTest* listed : taken)
      listed->worth = rule.points / static_cast<double>(taken.size());
    left.erase(taken.begin(), taken.end());
  }
}

std::vector<unit::TestCase> tests_to_cut(const std::vector<ListedTest>& all,
                                         const Strings& patterns) {
  for (const std::string& pattern : patterns) {
    if (std::ranges::none_of(
            all, [&](const ListedTest& listed) { return fits_pattern(listed, pattern); }))
      throw ProblemFault(tr("'{}' in 'hidden' is the name of no file and no test", pattern));
  }
  std::vector<unit::TestCase> found;
  for (const ListedTest& listed : all) {
    if (std::ranges::any_of(
            patterns, [&](const std::string& pattern) { return fits_pattern(listed, pattern); }))
      found.push_back(listed.test);
  }
  return found;
}

std::vector<UnitTestGroup> groups_of(TestSet& set, const std::stop_token& stop) {
  const Problem& problem = set.problem();
  const auto& own = std::get<UnitTestProblem>(problem.kind);
  UnitTestGroup open{false, shows_group(own, false, problem.reveal)};
  UnitTestGroup hidden{true, shows_group(own, true, problem.reveal)};
  const auto list = [&](UnitTestGroup& group) {
    for (const unit::TestCase& test : cases_of(set, group, stop))
      group.tests.push_back({test, test.name});
  };
  if (!own.hidden.empty()) list(hidden);
  open.cut = tests_to_cut(hidden.tests, own.hidden_tests);
  if (own.has_open_tests() && (open.cut.empty() || open.cut.size() < hidden.tests.size()))
    list(open);
  for (const ListedTest& listed : own.mixed_files.empty() ? std::vector<ListedTest>{} : open.tests)
    hidden.left_out.insert(listed.test.id);
  for (const unit::TestCase& test : open.cut) {
    if (hidden.left_out.contains(test.id))
      throw ProblemFault(
          tr("{} cannot be hidden by its name; move it to a hidden file", test.name));
  }
  std::erase_if(hidden.tests,
                [&](const ListedTest& listed) { return hidden.left_out.contains(listed.test.id); });
  std::vector groups{std::move(open), std::move(hidden)};
  std::erase_if(groups, [](const UnitTestGroup& group) { return group.tests.empty(); });
  return groups;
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
  try {
    std::vector<UnitTestGroup> groups = groups_of(set, stop);
    std::vector<ListedTest*> all;
    for (UnitTestGroup& group : groups) {
      for (ListedTest& listed : group.tests) all.push_back(&listed);
    }
    name_tests(all);
    share_points(all, set.problem());
    return groups;
  } catch (const ProblemFault&) {
    if (set.problem().reveal == Reveal::everything) throw;
    throw JudgeError(
        tr("The problem's tests or its reference have a fault; `grader verify` shows it."));
  }
}

unit::SuiteSources sources_for(const Problem& problem, Submission program,
                               const UnitTestGroup& group) {
  const auto& own = std::get<UnitTestProblem>(problem.kind);
  unit::SuiteSources sources{own.settings, std::move(program)};
  const auto read = [&](const NamedFiles& files) {
    Submission tests{{}, sources.program.language};
    provide(tests, files, problem);
    for (auto& [name, bytes] : tests.data) sources.program.data[name] = std::move(bytes);
    return tests.files;
  };
  NamedFiles open = own.files;
  for (const std::string& name : group.is_hidden ? Strings{} : own.mixed_files)
    open[name] = own.hidden.at(name);
  sources.tests = read(open);
  if (group.is_hidden) sources.other_tests = std::exchange(sources.tests, read(own.hidden));
  if (!group.cut.empty()) unit::cut_out(group.cut, sources);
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
    throw ProblemFault(tr("the reference does not compile with the tests:\n{}{}",
                          shorten(printable(suite.build.output), 2000),
                          suite.build.notes.empty() ? Message{} : suite.build.notes.front()));
  }
  std::vector<unit::TestCase> cases;
  for (const unit::CaseResult& result :
       unit::run_suite(suite, {}, unit_limits(set, *sources.program.language), workshop, stop)) {
    if (result.passed) cases.push_back(result.test);
    if (result.passed || result.was_skipped) continue;
    const std::string& name = result.test.name.empty() ? result.test.id : result.test.name;
    throw ProblemFault(
        tr("the reference does not pass the tests: {} {}", printable(name), result.message));
  }
  if (cases.empty())
    throw ProblemFault(tr("{} finds no test to run in {}", to_string(sources.settings.framework),
                          sources.tests.front().name));
  return cases;
}

RunLimits unit_limits(TestSet& set, const Language& language) {
  const Problem& problem = set.problem();
  return unit::limits_for(problem.framework()->framework, language,
                          problem.limits(set.workshop().config()), set.workshop());
}

}  // namespace grader
