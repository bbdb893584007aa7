#include <gmock/gmock.h>

#include "problems/input/generation/generate.hpp"
#include "problems/input/parsing/examples_for_tests.hpp"

namespace grader::input {
namespace {

bool fits(const Grammar& grammar, const std::string& text) {
  return !grammar.mismatch(letters_in(text));
}

/// The greatest depth of brackets, or -1 unless they are balanced.
int depth_of(std::string_view text) {
  int depth = 0;
  int deepest = 0;
  for (const char c : text) {
    depth += c == '(' ? 1 : -1;
    if (depth < 0) return -1;
    deepest = std::max(deepest, depth);
  }
  return depth == 0 ? deepest : -1;
}

TEST(Pattern, MatchesBracketsHoweverTheRuleIsWritten) {
  for (const char* rule :
       {R"((\(<S>\))*)", R"(\(<S>\)<S>|)", R"(<S>\(<S>\)|)", R"(<S><S>|\(<S>\)|)"}) {
    const Grammar grammar("<S>", {{"S", rule}}, true);
    for (unsigned bits = 1; bits < 512; ++bits) {
      std::string text;
      for (unsigned rest = bits; rest > 1; rest /= 2) text += rest % 2 == 0 ? '(' : ')';
      ASSERT_EQ(fits(grammar, text), depth_of(text) >= 0) << rule << ' ' << text;
    }
  }
}

TEST(Pattern, MatchesJustTheNumbersOfARange) {
  for (const auto& [low, high] : {std::pair{0, 0}, {0, 255}, {7, 1042}, {99, 100}, {190, 909}}) {
    const Grammar plain(fmt::format("<{}..{}>", low, high), {}, true);
    const Grammar padded(fmt::format("<{:04}..{}>", low, high), {}, true);
    for (int number = 0; number < 1100; ++number) {
      const bool inside = number >= low && number <= high;
      ASSERT_EQ(fits(plain, std::to_string(number)), inside) << number;
      ASSERT_EQ(fits(padded, fmt::format("{:04}", number)), inside) << number;
      ASSERT_FALSE(fits(plain, fmt::format("0{}", number)));
    }
  }
}

// The matcher throws once its steps are out of proportion to the text.
TEST(Pattern, TakesLinearStepsOrRefuses) {
  const std::string flat = replace_all(std::string(10'000, 'x'), "x", "()");
  const std::string deep = std::string(10'000, '(') + std::string(10'000, ')');
  EXPECT_FALSE(fits(Grammar("(a+|a*a)+b", {}, true), std::string(20'000, 'a')));
  EXPECT_TRUE(fits(Grammar("<S>", {{"S", R"(\(<S>\)<S>|)"}}, true), flat + deep));
  EXPECT_THROW(fits(Grammar("<S>", {{"S", R"(<S><S>|\(<S>\)|)"}}, true), flat.substr(0, 2000)),
               InputError);
}

TEST(Pattern, GivesFlatDeepAndRandomBracketsAtFullSize) {
  const Description description =
      described(R"(string: {pattern: '<S>', length: 1..2001, rules: {S: '(\(<S>\))*'}})");
  const auto depth_in = [&](Pattern pattern) {
    const std::string text = generate(description, {"", 1, unlimited_scale, pattern});
    EXPECT_EQ(text.size(), 2001);
    return depth_of(trim(text));
  };
  EXPECT_EQ(depth_in(Pattern::lowest), 1);
  EXPECT_EQ(depth_in(Pattern::highest), 1000);
  EXPECT_THAT(depth_in(Pattern::random), testing::AllOf(testing::Gt(1), testing::Lt(1000)));
}

}  // namespace
}  // namespace grader::input
