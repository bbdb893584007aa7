#include "problems/compare/compare.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <iterator>
#include <sstream>

#include "support/base/error.hpp"

namespace grader {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using Kind = Comparison::Kind;

constexpr Comparison by_tokens{Kind::tokens, 0};
constexpr Comparison by_lines{Kind::lines, 0};
constexpr Comparison by_bytes{Kind::exact, 0};
constexpr Comparison by_floats{Kind::floats, 1e-6};
constexpr Comparison by_value{Kind::json, 0};
constexpr std::size_t buffer_size = 1 << 16;

struct Case {
  std::string expected;
  std::string actual;
};

/// Empty if the output is accepted.
std::string difference(const Comparison& how, const Case& texts) {
  const auto found = compare(Blob::of(texts.expected), Blob::of(texts.actual), how);
  return found ? found->description.en : "";
}

void expect_accepted(const Comparison& how, const std::vector<Case>& cases) {
  for (const Case& texts : cases) EXPECT_EQ(difference(how, texts), "");
}

void expect_rejected(const Comparison& how, const std::vector<Case>& cases) {
  for (const Case& texts : cases) {
    EXPECT_NE(difference(how, texts), "")
        << texts.expected.substr(0, 40) << " against " << texts.actual.substr(0, 40);
  }
}

/// What the comparison sees of `text`, worked out in memory.
Strings essence(const std::string& text, Kind kind) {
  if (kind == Kind::exact) return {text};
  std::istringstream stream(text);
  if (kind != Kind::lines) return Strings(std::istream_iterator<std::string>(stream), {});
  Strings lines;
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

/// Two texts that are near each other, so that both verdicts are common.
Case similar_texts() {
  const auto letter = rc::gen::elementOf("ab  \n\n\r\t\0"s);
  Case texts{*rc::gen::resize(16, rc::gen::container<std::string>(letter)), ""};
  texts.actual = texts.expected;
  for (int edits = *rc::gen::resize(100, rc::gen::inRange(0, 3)); edits > 0; --edits) {
    const auto at =
        *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, texts.actual.size() + 1));
    if (*rc::gen::element(true, false)) {
      texts.actual.insert(at, 1, *letter);
    } else {
      texts.actual.erase(at, 1);
    }
  }
  return texts;
}

void assert_naive_verdicts(const Case& texts) {
  for (const Comparison& how : {by_tokens, by_lines, by_bytes, by_floats}) {
    const bool same = essence(texts.expected, how.kind) == essence(texts.actual, how.kind);
    RC_ASSERT(difference(how, texts).empty() == same);
  }
}

TEST(Spacing, IsTheDefaultAndCountsLeadingBlanksAndRuns) {
  expect_accepted({}, {{"  *\n **\n***\n", "  * \r\n **  \n***\n\n\n"},
                       {"1\n2\n3\n", "1 2 3 "},
                       {"1 2 \n3\n", "1 \n2\n3"},
                       {"a\tb", "a b"},
                       {"", " \n"}});
  expect_rejected({}, {{"  *\n **\n***\n", "*\n**\n***\n"},
                       {"*\n**\n", " *\n**\n"},
                       {" *\n**\n", "\n*\n**\n"},
                       {"*  *\n", "* *\n"},
                       {"**\n *\n", "**\n\t*\n"},
                       {"* \t*\n", "*\t *\n"},
                       {"a\n\nb\n", "a\nb\n"},
                       {"a\n b\n", "a  b\n"},
                       {"1 2\n", "12\n"},
                       {"1 2\n", "1\n"}});
}

TEST(Spacing, ShowsTheDifference) {
  EXPECT_EQ(difference({}, {"  *\n **\n", "*\n**\n"}),
            R"(line 1, column 1: expected "  *", got "*"; expected 2 blanks here, got 0)");
  EXPECT_EQ(difference({}, {"1\n2\n* *\n", "1 2\n*   *\n"}),
            R"(line 2, column 5: expected "* *", got "*   *"; expected 1 blank here, got 3)");
  EXPECT_THAT(difference({}, {std::string(40, ' ') + "*", std::string(39, ' ') + "*"}),
              testing::EndsWith("*\"; expected 40 blanks here, got 39"));
  EXPECT_EQ(difference({}, {"a\n\nb\n", "a\nb\n"}),
            R"(line 2, column 1: expected an empty line, got "b")");
  EXPECT_EQ(difference({}, {"1 23\n", "1 24\n"}), R"(line 1, column 3: expected "23", got "24")");
}

TEST(Spacing, FindsOneWideGapAnywhereAmongSwappedOnes) {
  std::string column;
  for (int i = 0; i < 100; ++i) column += std::to_string(i * 37) + "\n";
  const std::string row = replace_all(column, "\n", " ");
  EXPECT_EQ(difference({}, {column, row}), "");
  for (std::size_t at = 0; at + 1 < row.size(); ++at) {
    for (const char* extra : {" ", "\n", "7"}) {
      const bool ends_a_line = extra[0] == '\n' && at > 0 && row[at - 1] == ' ';
      EXPECT_EQ(difference({}, {column, std::string(row).insert(at, extra)}).empty(), ends_a_line)
          << at << extra;
    }
  }
}

TEST(Spacing, LiesBetweenLinesAndTokens) {
  EXPECT_TRUE(rc::check([] {
    const Case texts = similar_texts();
    const bool accepted = difference({}, texts).empty();
    RC_ASSERT(accepted || !difference(by_lines, texts).empty());
    RC_ASSERT(!accepted || difference(by_tokens, texts).empty());
  }));
}

TEST(TestcaseAc, TakesALineBreakForASpaceButNotBothForOne) {
  constexpr Comparison site{Kind::testcase_ac};
  expect_accepted(site, {{"1 2\n", "1\n2"}, {"1\n2\n", "1 \n2 \n\n"}, {"1  2", "1\n\n2"}});
  expect_rejected(site, {{"1 2\n", "1 \n2\n"}, {" *\n**\n", "*\n**\n"}, {"a b", "a\tb"}});
  EXPECT_TRUE(rc::check([&] {
    const Case texts = similar_texts();
    const auto flat = [](std::string_view text) { return replace_all(trim_end(text), "\n", " "); };
    RC_ASSERT(difference(site, texts).empty() ==
              (flat(texts.expected) == flat(texts.actual) ||
               essence(texts.expected, Kind::lines) == essence(texts.actual, Kind::lines)));
  }));
}

TEST(Compare, AgreesWithComparingInMemory) {
  EXPECT_TRUE(rc::check([] {
    for (int round = 0; round < 20; ++round) assert_naive_verdicts(similar_texts());
  }));
}

TEST(Compare, AgreesAcrossTheEndOfABuffer) {
  EXPECT_TRUE(rc::check([] {
    const Case ends = similar_texts();
    // Trailing blanks put the two texts' buffers out of step.
    const std::string blanks(*rc::gen::inRange<std::size_t>(0, 3), ' ');
    const auto gap = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 16));
    const std::string filler = "\n" + std::string(buffer_size - gap, 'x');
    assert_naive_verdicts({filler + ends.expected, blanks + filler + ends.actual});
  }));
}

TEST(Compare, NamesMatchKinds) {
  EXPECT_EQ(names_of<Kind>(),
            (Strings{"tokens", "lines", "exact", "float", "spacing", "testcase.ac"}));
  EXPECT_EQ(named<Kind>("lines"), Kind::lines);
  EXPECT_EQ(named<Kind>("float"), Kind::floats);
  EXPECT_EQ(Comparison::of(Kind::floats).tolerance, 1e-6);
}

TEST(Compare, TokensIgnoreOnlySpacing) {
  expect_accepted(by_tokens, {{"1 2\n", "1 \r\n2 "}, {"", " \n"}, {"a", "\n\ta"}});
  expect_rejected(by_tokens,
                  {{"12", "1 2"}, {"1", "1 1"}, {"1", "1.0"}, {"Yes", "YES"}, {"1", "1\0"s}});
}

TEST(Compare, LinesIgnoreOnlyTrailingBlanks) {
  expect_accepted(by_lines, {{"1 2\n3\n", "1 2 \r\n3"}, {"1", "1\n \n\n"}});
  expect_rejected(
      by_lines, {{"1 2", "1\n2"}, {"1 2", "1  2"}, {"1", " 1"}, {"1\n2", "1\n\n2"}, {"1", "\n1"}});
}

TEST(Compare, FloatsMatchAbsolutelyOrRelativeToTheAnswer) {
  expect_accepted(by_floats, {{"0.5", "0.500001"},
                              {"0", "-0.000001"},
                              {"1000000000", "1000000999"},
                              {"area 100\n", "area +1e2"}});
  expect_rejected(by_floats, {{"0.5", "0.5000011"},
                              {"1000000000", "1000001001"},
                              {"1", "1x"},
                              {"0", ""},
                              {"1", "1 1"},
                              {"1.5", "1,5"}});
  EXPECT_TRUE(within_tolerance(100, 50, 0.5));
  EXPECT_FALSE(within_tolerance(50, 100, 0.5));
}

TEST(Compare, NanAndInfinityMatchOnlyTheSameText) {
  for (const char* odd : {"nan", "-nan", "NaN", "inf", "-inf", "Infinity", "1e999"}) {
    expect_rejected(by_floats, {{"1", odd}, {odd, "1"}});
    expect_rejected({Kind::json, 1e-6}, {{"1.0", odd}});
    expect_accepted(by_floats, {{odd, odd}});
  }
}

TEST(Compare, ANumberMaySpanBuffersButNotHideATail) {
  for (std::size_t gap = 0; gap < 12; ++gap) {
    const std::string blanks(buffer_size - gap, ' ');
    expect_accepted(by_floats, {{"3.1415926", blanks + "3.1415927"}});
    expect_rejected(by_floats, {{"3.1415926", blanks + "3.1416926"}});
  }
  const std::string zeros(5000, '0');
  expect_rejected(by_floats, {{"1", "1." + zeros + "x"}, {"1" + zeros, "1" + zeros + "0"}});
}

TEST(Compare, ReturnedValuesCompareByValue) {
  expect_accepted(by_value, {{"14", "14.0"},
                             {"[[1,2],[]]\n", "[ [1, 2], [] ]"},
                             {R"("가")", R"("\uac00")"},
                             {"9007199254740992", "9007199254740992.0"}});
  expect_rejected(by_value, {{"1", "true"},
                             {"1", R"("1")"},
                             {"1", "[1]"},
                             {"[]", "null"},
                             {"1", "1 1"},
                             {"[1,2]", "[2,1]"},
                             {"14", "14.0000001"},
                             {R"("a b")", R"("a  b")"}});
  expect_accepted({Kind::json, 1e-6}, {{"[0.3]", "[0.30000001]"}});
  EXPECT_THROW(difference(by_value, {"oops", "1"}), JudgeError);
}

TEST(Compare, ReturnedIntegersMatchDigitForDigit) {
  expect_rejected(by_value, {{"9007199254740993", "9007199254740992"},
                             {"9007199254740993", "9007199254740992.0"},
                             {"-9223372036854775808", "-9223372036854775809"}});
}

TEST(Describe, QuotesTheTokensThatDiffer) {
  EXPECT_EQ(difference(by_tokens, {"1 2 345", "1\n2  346"}),
            R"(line 2, column 4: expected "345", got "346")");
  EXPECT_EQ(difference(by_floats, {"가 1.5", "가 1.6"}),
            R"(line 1, column 3: expected "1.5", got "1.6")");
  EXPECT_EQ(difference(by_tokens, {"1", "1 2"}),
            R"(line 1, column 3: expected the end of the output, got "2")");
  EXPECT_THAT(difference(by_tokens, {"1 2", "1\n"}), HasSubstr(R"("2", got the end of the)"));
  EXPECT_EQ(difference(by_tokens, {"7\n", ""}), R"(expected "7", but the program printed nothing)");
}

TEST(Describe, DoesNotBlameALastWordThatMatched) {
  for (const Comparison& how : {by_tokens, by_floats, by_lines}) {
    EXPECT_THAT(difference(how, {"1\n2\n", "1"}), HasSubstr(R"(expected "2", got the end of)"));
    EXPECT_THAT(difference(how, {"1", "1\n2\n"}), HasSubstr(R"(the end of the output, got "2")"));
    EXPECT_THAT(difference(how, {"12", "1"}), HasSubstr(R"(expected "12", got "1")"));
  }
}

TEST(Describe, ShowsDifferencesThatAreInvisible) {
  EXPECT_EQ(difference(by_lines, {"a\n1 2\n", "a\n1 3\n"}),
            R"(line 2, column 3: expected "1 2", got "1 3")");
  EXPECT_THAT(difference(by_lines, {"ab c\r\n", "ab\r\n"}), HasSubstr(R"("ab c", got "ab")"));
  EXPECT_THAT(difference({}, {" *", "\u00a0*"}), HasSubstr("got \"\\u00a0*\""));
  EXPECT_THAT(difference(by_lines, {"1\n2", "1\n\n2"}), HasSubstr("got an empty line"));
  EXPECT_THAT(difference(by_bytes, {"1\n", "1"}), HasSubstr(R"(got "1" with no line end)"));
  EXPECT_THAT(difference(by_bytes, {"1\n", "1\r\n"}), HasSubstr(R"(got "1\x0d")"));
  EXPECT_THAT(difference(by_tokens, {"1", "\x1b[2J\xff"}), HasSubstr(R"(got "\x1b[2J\xff")"));
}

TEST(Describe, FindsAndShortensADifferenceFarIntoTheOutput) {
  std::string start(buffer_size + 5, '\n');
  for (int i = 0; i < 30'000; ++i) start += "가";
  const std::string rest(1000, 'z');
  const Difference found =
      compare(Blob::of(start + "a" + rest), Blob::of(start + "b" + rest), by_lines).value();
  EXPECT_EQ(found.line, 65'542);
  EXPECT_EQ(found.column, 30'001);
  EXPECT_THAT(found.description.en, HasSubstr("\"…가"));
  EXPECT_THAT(found.description.en, HasSubstr("가bz"));
  EXPECT_LT(found.description.en.size(), 200U);
}

TEST(Describe, PointsIntoAReturnedArray) {
  EXPECT_EQ(difference(by_value, {"[[1],[2,3]]", "[[1],[2,4]]"}),
            "at [1][1]: expected 3, returned 4");
  EXPECT_EQ(difference(by_value, {"[1,2]", "[1]"}),
            "expected [1,2], returned [1] (length 1, not 2)");
  EXPECT_THAT(difference(by_value, {"1", ""}), HasSubstr("ended before the function returned"));
}

}  // namespace
}  // namespace grader
