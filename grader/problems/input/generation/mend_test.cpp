#include <gmock/gmock.h>

#include <set>

#include "problems/input/generation/generate.hpp"
#include "problems/input/parsing/examples_for_tests.hpp"

namespace grader::input {
namespace {

// Where mending fails, a smaller input is made. So the size shows that it worked.
TEST(Mend, MeetsConditionsAtFullSizeWithVariedValues) {
  const std::string list = "line: {n: 1..1500}, array: {name: a, length: n, values: 1..1e9";
  const std::string rows = "line: {n: 1..1500}, repeat: {count: n, ";
  for (const std::string& text : {
           list + "}, require: 'a[i] < a[i+1]'",
           list + "}, require: 'a[i] <= i'",
           list + "}, require: 'a[i] % 10 == 0 and abs(a[i] - a[i+1]) <= 1000'",
           list + "}, require: sum(a) == 1e7",
           list + ", distinct: true, sorted: true}, require: sum(a) <= 1e8",
           list + "}, require: count(a > 5000) == 7 and max(a) == 1e6",
           rows + "distinct: [x, y], each: {line: {x: 1..n, y: 1..n}}}",
           rows + "distinct: s, sorted: s, each: {line: {s: {pattern: '[a-z]{1,3}'}}}}",
           rows +
               "each: [line: {l: 0..1e9, r: 0..1e9}, require: l < r]}, require: 'r[i] <= l[i+1]'",
       }) {
    const Strings words = split_words(generate(described(text), {"", 1, unlimited_scale}));
    EXPECT_EQ(words.front(), "1500") << text;
    EXPECT_GT(std::set(words.begin(), words.end()).size(), 300) << text;
  }
}

TEST(Mend, ChoosesTheLargestSizeThatASumLeavesRoomFor) {
  const Description description = described(
      "line: {n: 1..1e5}, array: {name: a, length: n, values: 3..9}, require: sum(a) <= 100");
  EXPECT_THAT(generate(description, {"", 1, unlimited_scale}), testing::StartsWith("33\n"));
}

TEST(Mend, NamesAConditionThatNoInputMeets) {
  for (const std::string sizes :
       {"length: 3..5, values: 1..9", "length: 1e4, values: 1e17..1e18"}) {
    const Description description = described(
        "array: {name: a, " + sizes + "}, require: 'a[i] < a[i+1]', require: 'a[1] > a[3]'");
    EXPECT_THAT([&] { generate(description, {"", 1, 0}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("does not hold")));
  }
}

}  // namespace
}  // namespace grader::input
