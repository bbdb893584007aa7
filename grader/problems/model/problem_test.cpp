#include "problems/model/problem.hpp"

#include <gmock/gmock.h>

#include "problems/model/statement.hpp"
#include "support/base/scratch.hpp"

namespace grader {
namespace {

TEST(Problem, ItsKindDecidesWhatItNeeds) {
  Problem problem;
  EXPECT_EQ(problem.kind_name(), "standard");
  EXPECT_FALSE(problem.has_answers());
  problem.checker.emplace();
  EXPECT_EQ(problem.kind_name(), "checker");
  problem.kind = InteractiveProblem{};
  EXPECT_EQ(problem.kind_name(), "interactive");
  EXPECT_TRUE(problem.has_answers());
  EXPECT_EQ(problem.checkers().size(), 2);
  EXPECT_FALSE(problem.signature());
}

TEST(Problem, AFunctionsResultIsComparedAsAValue) {
  Problem problem;
  problem.kind = FunctionProblem{};
  problem.compare_by({});
  EXPECT_EQ(problem.comparison.kind, Comparison::Kind::json);
  EXPECT_EQ(problem.comparison.tolerance, 0);
}

TEST(Problem, ItsConventionsChangeOnlyTheLimitsThatTheyState) {
  const Config usual = load_config({}, {}, Log(Locale::en, false));
  Problem problem;
  problem.conventions.compiler = {.time = std::chrono::seconds(7), .disk = Bytes{1}};
  const Limits limits = problem.settings(usual).compiler_limits;
  EXPECT_EQ(limits.time, std::chrono::seconds(7));
  EXPECT_EQ(limits.memory, usual.compiler_limits.memory);
  EXPECT_EQ(limits.disk, usual.compiler_limits.disk);
}

TEST(Statement, NamesThePicturesThatAreMissing) {
  const Scratch scratch;
  scratch.write("here.png", "");
  Problem problem;
  problem.statements[Locale::en] = scratch.write(
      "statement.md", "![](here.png) ![a](gone.png) `![](code.png)` ![](https://a.test/b)");
  EXPECT_THAT(missing_pictures(problem), testing::ElementsAre("gone.png"));
}

}  // namespace
}  // namespace grader
