#include "reports/text.hpp"

#include "reports/result_fixture.hpp"

namespace grader {
namespace {

TEST(TextReport, GivesTheUsageOfAnAcceptedProgram) {
  EXPECT_EQ(verdict_text(accepted_result(), {}),
            "maze · main.cpp · C++20\n"
            "  ✓✓  Accepted\n"
            "  2 of 2 tests · 12 ms of 2 s · 2 MiB of 256 MiB\n");
  EXPECT_EQ(details_text(accepted_result(), {}, true), "");
}

TEST(TextReport, GivesSubtasksAndTheTestThatFailed) {
  EXPECT_EQ(verdict_text(wrong_result(), {}),
            "maze · main.cpp · C++20\n"
            "  ✓✗  Wrong answer on test 2 of 3\n"
            "  Score 37.5 of 100\n"
            "    small  37.5/37.5  Accepted\n"
            "    large    0/62.5  Wrong answer\n"
            "  WA secret/2: got 0\n");
  EXPECT_EQ(details_text(wrong_result(), {}, true),
            "\nInput\n  5 2\n\nExpected\n  8\n\nYour answer\n  0\n");
  EXPECT_EQ(details_text(wrong_result(), {}, false), "");
  EXPECT_THAT(verdict_text(wrong_result(), {Locale::ko}),
              testing::HasSubstr("틀렸습니다 (테스트 3개 중 2번째)"));
}

TEST(TextReport, GivesTheInputAndTheLineOfACrash) {
  EXPECT_EQ(details_text(crashed_result(), {}, true),
            "\nSmallest failing input found    RTE: it crashed\n"
            "  1\n"
            "\nThe crash\n"
            "  a has no item 1, main.cpp:14\n"
            "    14 │ a[n] = 0;\n");
}

TEST(TextReport, SendsATerminalOnlyItsOwnColours) {
  const Result result = wrong_result(hostile_text);
  const TextStyle colour{.colour = true};
  const std::string text = verdict_text(result, colour) + details_text(result, colour, true);
  EXPECT_THAT(text, testing::HasSubstr("\x1b[1;32m✓\x1b[0m\x1b[1;31m✗\x1b[0m"));
  EXPECT_THAT(text, testing::HasSubstr("got <b>&\"%\\x1b[2J\\xff\n"));
  EXPECT_FALSE(contains(text, "\x1b[2J"));
}

}  // namespace
}  // namespace grader
