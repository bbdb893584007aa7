#include "course/grading/task_hints.hpp"

#include "course/grading/class_fixture.hpp"

namespace grader {
namespace {

using TaskHints = ClassFixture;

TEST_F(TaskHints, AreOffUnlessTheAssignmentOrTheProblemSetsThem) {
  EXPECT_EQ(assignment_of("problems: maze").tasks[0].hints, HintLevel::none);
  const Assignment both =
      assignment_of("hints: line\nproblems: [maze, {problem: traversal, hints: fix}]");
  EXPECT_EQ(both.tasks[0].hints, HintLevel::line);
  EXPECT_EQ(both.tasks[1].hints, HintLevel::fix);
  EXPECT_THAT(refusal([&] { assignment_of("problems: maze\nhints: yes"); }),
              testing::HasSubstr("none, line, fix"));
}

TEST_F(TaskHints, AFixMayNotCallWhatIsForbidden) {
  const auto breaks = [&](const std::string& text, const LineChange& edit) {
    return breaks_rules({{edit}, "", "", 1, 1}, {{{"a.py", text}}, config.language_of("a.py")},
                        {{}, {"max"}});
  };
  const LineChange to_max{"a.py", 2, "print(min(a))", "print(max(a))"};
  EXPECT_TRUE(breaks("a = [1]\nprint(min(a))\n", to_max));
  EXPECT_TRUE(breaks("a = [1]\n", {"a.py", 2, "", "print(max(a))"}));
  EXPECT_FALSE(breaks("def max(a): return 1\nprint(min(a))\n", to_max));
  EXPECT_FALSE(breaks("a = [1]\nprint(min(a))\n", {"a.py", 1, "a = [1]", "a = [2]"}));
}

}  // namespace
}  // namespace grader
