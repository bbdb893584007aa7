#include "judging/judge/spacing.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

std::string respaced_text(const std::string& answer, const std::string& output, bool must_match) {
  const std::optional<Blob> text = respaced(Blob::of(answer), Blob::of(output), must_match);
  return text ? text->text() : "(none)";
}

TEST(Respacing, MendsAnyWhitespaceBetweenItems) {
  for (const auto& [answer, output] : {std::pair{"a: 1\n", "a:1"},
                                       {"[1, 2]\n", "[ 1,2 ]\n"},
                                       {"1 2\n3\n", "\n1\t2 3\r\n\n"},
                                       {"Case 1: -2.5\n", "Case1 : -2.5\n"},
                                       {"3개\n", "3 개\n"},
                                       {"\n", ""}})
    EXPECT_EQ(respaced_text(answer, output, true), answer) << output;
  const std::string many(200'000, '.');
  EXPECT_EQ(respaced_text(many + " x", many + "x", true), many + " x");
}

TEST(Respacing, NeverJoinsOrSplitsANumberOrAWord) {
  for (const auto& [answer, output] : {std::pair{"1 2\n", "12\n"},
                                       {"12\n", "1 2\n"},
                                       {"1 23\n", "12 3\n"},
                                       {"1.5\n", "1. 5\n"},
                                       {"1.5\n", "1 .5\n"},
                                       {"ab c\n", "a bc\n"},
                                       {"a: 1\n", "A:1\n"},
                                       {"1\n", "1 1"},
                                       {"1\n", ""}})
    EXPECT_EQ(respaced_text(answer, output, true), "(none)") << output;
}

TEST(Respacing, KeepsTheOutputsOwnItemsForAChecker) {
  EXPECT_EQ(respaced_text("x = 0.50\n", "x=0.5", false), "x = 0.5\n");
  EXPECT_EQ(respaced_text("a1\n", "1 2\n", false), "(none)");
  EXPECT_EQ(respaced_text("1 2\n", "3 4\n", false), "(none)");
}

}  // namespace
}  // namespace grader
