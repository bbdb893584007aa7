#pragma once

// Which unit tests a problem has, as a run on its reference shows.

#include "judging/unit/suite_run.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

struct ListedTest {
  unit::TestCase test;
  std::string name;  ///< the shortest that no other has
  double worth = 0;
};

/// The tests of `files`, or of `hidden`. The two are built apart, so no run that is shown has a
/// hidden file within its reach.
struct UnitTestGroup {
  bool is_hidden = false;
  bool is_revealed = true;
  std::vector<ListedTest> tests{};
  std::vector<unit::TestCase> cut{};  ///< hidden tests, whose text is taken out of its files
  std::set<std::string> left_out{};   ///< open tests, which its files hold too

  std::vector<unit::TestCase> cases() const;
};

/// A failing test is its own counterexample, unless the problem says which tests are the open ones.
bool shows_group(const UnitTestProblem& tests, bool is_hidden, Reveal level);

/// The groups that have tests, the open one first. Throws JudgeError if the reference does not pass
/// them all, or a pattern of `points` fits none.
std::vector<UnitTestGroup> list_unit_tests(TestSet& set, const std::stop_token& stop);

/// `program` has what the problem provides.
unit::SuiteSources sources_for(const Problem& problem, Submission program,
                               const UnitTestGroup& group);

/// For tests that were handed in: those, on the correct version.
unit::SuiteSources sources_for(const Problem& problem, const TestWritingProblem& writing,
                               Submission tests);

/// The tests that are not skipped. Throws JudgeError unless there are some, and all pass.
std::vector<unit::TestCase> passing_cases(TestSet& set, const unit::SuiteSources& sources,
                                          const std::stop_token& stop);

/// What the framework's process is allowed on this problem.
RunLimits unit_limits(TestSet& set, const Language& language);

}  // namespace grader
