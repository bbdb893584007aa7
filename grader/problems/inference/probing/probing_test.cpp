#include <gmock/gmock.h>

#include "problems/inference/probing/draft.hpp"
#include "problems/inference/probing/pattern.hpp"
#include "problems/inference/probing/source_text.hpp"
#include "problems/inference/probing/text_form.hpp"
#include "problems/inference/probing/trace.hpp"

namespace grader::probing {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string marked(std::string_view source) {
  return replace_all(with_watches(source), " " + std::string(watch_mark), "@");
}

TEST(Watches, MarkOnlyConditionsThatMustHold) {
  EXPECT_EQ(marked("ensuref(a < b && f(c && d), \"x && y\", e && f);"),
            "ensuref(@a < b &&@ f(c && d), \"x && y\", e && f);");
  EXPECT_EQ(marked("ensure(c != ')' && n < 1'000);"), "ensure(@c != ')' &&@ n < 1'000);");
  for (const char* same : {"ensure(a && b || c);", "// ensure(a)\n", "my_ensure(a);", "ensure(a",
                           "puts(\"ensure(a)\");", "/* ensure(a)", "\"\\"})
    EXPECT_EQ(marked(same), same);
}

TEST(Watches, WordsAreShortLiterals) {
  EXPECT_THAT(words_in("f(\"push\", \"two words\", '#', '\\n', \"push\"); // \"no\""),
              ElementsAre("push", "#"));
}

TEST(Patterns, MatchAsTestlibDoes) {
  const auto matches = [](const char* pattern, const char* text) {
    return grader_probe::Pattern::parse(pattern).matches(text);
  };
  EXPECT_TRUE(matches("0|-?[1-9][0-9]{0,2}", "-120"));
  EXPECT_FALSE(matches("0|-?[1-9][0-9]{0,2}", "1200"));
  EXPECT_TRUE(matches("[a-z\\ ]+", "a b"));
  EXPECT_FALSE(matches("[a-z ]+", "a b"));
  EXPECT_TRUE(matches("[^]{3}", "a b"));
  EXPECT_FALSE(matches("[0-9]*1", "01"));
}

TEST(Patterns, GiveLettersOrWords) {
  const TextForm number = form_of("[1-3][0-3]{0,99}");
  EXPECT_TRUE(number.plain);
  EXPECT_EQ(number.letters + " " + number.first, "0123 123");
  EXPECT_FALSE(form_of("[0-9]{2}:[0-9]{2}").plain);
  EXPECT_THAT(form_of("d(4|1[02])|end").words, ElementsAre("d4", "d10", "d12", "end"));
  EXPECT_THAT(form_of("[a-z]{9}").words, IsEmpty());
  EXPECT_THAT(form_of("((a{").words, IsEmpty());
}

TEST(Patterns, AreWrittenAsADescriptionReadsThem) {
  EXPECT_EQ(form_of("[a-z]+").pattern, "");
  EXPECT_EQ(form_of(R"(0|-?[1-9][0-9]{2,}(.[ab\]]{1,3})*<1>)").pattern,
            R"(0|\-?[1-9][0-9]{2,}(\.[\]ab]{1,3})*\<1>)");
  EXPECT_EQ(single_spaced("A", " abc", true), "(A[a-c]*( [a-c]+)*)?");
}

TEST(Patterns, OfUsualFormatsFollowFromTheLetters) {
  const auto formats = [](const std::string& letters) {
    Strings all;
    for (const Format& format : usual_formats(letters))
      all.push_back(format.rule.empty() ? format.pattern : format.rule);
    return all;
  };
  EXPECT_THAT(formats("abc"), IsEmpty());
  EXPECT_THAT(formats("0123456789:"), testing::Contains("<00..23>:<00..59>"));
  EXPECT_THAT(formats("-0123456789"), testing::Contains("<date>"));
  EXPECT_THAT(formats("+0123456789"), testing::Contains(testing::StartsWith("(<0..9999>)(")));
}

TEST(Traces, HoldOnlyRecordsAndPrintableText) {
  const Trace trace = parse_trace(
      "hello\n@read\n@read q 1\n@read i 7 1 0 1 9 0 -1\tn\x1b[2J\t\t4\n"
      "@read i 7 1 1 0 9 0 -1\tn\t\t0\n@read i 8 0 1 0 9 0 -1\tm\t\t0\n@complete\n");
  ASSERT_EQ(trace.reads.size(), 1U);
  EXPECT_EQ(trace.reads[0].name, "n?[2J");
  EXPECT_EQ(trace.closings.at(7), "0 0");
  EXPECT_TRUE(trace.accepted());
}

TEST(Drafts, KeepOnlyTheBoundsThatMatter) {
  Draft draft;
  draft.fields.push_back({.name = "n", .values = {"1", "1000"}});
  draft.parts.push_back({.fields = {0}});
  const auto below = [&](const char* high, const char* bound) {
    Range range{"0", high};
    draft.tighten(range, "<", bound);
    return range.high;
  };
  EXPECT_EQ(below("1e9", "n"), "n-1");
  EXPECT_EQ(below("n", "n"), "n-1");
  EXPECT_EQ(below("50", "n+1"), "min(50, n)");
  EXPECT_EQ(below("50", "1e6"), "50");
  EXPECT_EQ(below("", "1e6"), "999999");
}

}  // namespace
}  // namespace grader::probing
