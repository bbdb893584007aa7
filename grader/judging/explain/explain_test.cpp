#include <gmock/gmock.h>

#include "judging/explain/chatter.hpp"
#include "judging/explain/mismatch.hpp"
#include "judging/explain/power_law.hpp"
#include "judging/explain/sanitizer_report.hpp"
#include "judging/explain/spread.hpp"
#include "judging/explain/trace.hpp"
#include "languages/cpp/cpp.hpp"

namespace grader {
namespace {

using testing::HasSubstr;

std::string miss(const char* expected, const char* actual, bool returned = false) {
  return mismatch_of(expected, actual,
                     {returned ? Comparison::Kind::json : Comparison::Kind::tokens})
      .fact.en;
}

TEST(NearMiss, NamesTheOneDifference) {
  EXPECT_THAT(miss("YES\n", "Yes\n"), HasSubstr("case"));
  EXPECT_THAT(miss("1 2 3\n", "3 1 2\n"), HasSubstr("order"));
  EXPECT_THAT(miss("1 11\n", "11 1\n"), HasSubstr("order"));
  EXPECT_THAT(miss("1 2\n3\n", "123"), HasSubstr("spaces"));
  EXPECT_THAT(miss("1 2\n", "[ 1, 2 ]\n"), HasSubstr("brackets"));
  EXPECT_THAT(miss("5\n", " \n"), HasSubstr("printed nothing"));
  EXPECT_THAT(miss("5\n", "null\n", true), HasSubstr("returned nothing"));
  EXPECT_THAT(miss("[1,2]\n", "[2,1]\n", true), HasSubstr("order"));
  for (const char* rounded : {"1234567.67", "1234567.666666", "1.23457e+06", "1234567"}) {
    EXPECT_THAT(miss("1234567.666667\n", rounded), HasSubstr("rounding")) << rounded;
  }
  EXPECT_THAT(miss("3\n", "3.0\n"), HasSubstr("`3.0` for `3`"));
  for (const char* whole : {"0\n", "1\n"}) EXPECT_EQ(miss("0.75\n", whole), "");
}

TEST(NearMiss, QuotesWhatComesWithTheAnswer) {
  EXPECT_THAT(miss("5\n", "Enter n: 5\n"), HasSubstr("`Enter n:`"));
  EXPECT_THAT(miss("5\n", "숫자 입력:5\n"), HasSubstr("`숫자 입력:`"));
  EXPECT_THAT(miss("5\n6\n", "5\ni = \x1b[1m\n6\n"), HasSubstr("`i = \\x1b[1m`"));
}

TEST(NearMiss, SaysNothingOfAPlainMistake) {
  for (const char* actual : {"6\n", "15\n", "-5\n", "4.2\n", "x5\n", "4 5\n", "55\n"}) {
    EXPECT_EQ(miss("5\n", actual), "") << actual;
  }
  EXPECT_EQ(miss("0.50\n", "0.58\n"), "");
}

TEST(NearMiss, NamesNoOneDifferenceWhereThereAreTwo) {
  const auto kind = [](const char* expected, const char* actual) {
    return mismatch_of(expected, actual, {Comparison::Kind::exact}).kind;
  };
  EXPECT_EQ(kind("A B\n", "a b\n"), Mismatch::Kind::letter_case);
  EXPECT_EQ(kind("A B\n", "a  b\n"), Mismatch::Kind::wording);
  EXPECT_EQ(kind("0.50\n", "0.5"), Mismatch::Kind::wording);
  EXPECT_EQ(kind("min: 1, max: 2\n", "Least 1 most 2\n"), Mismatch::Kind::wording);
  EXPECT_EQ(kind("5\n", "Give 2 numbers5\n"), Mismatch::Kind::wording);
  EXPECT_EQ(kind("min: 1, max: 2\n", "Least -1 most 2\n"), Mismatch::Kind::value);
}

TEST(Chatter, IsTextOfTheSourceThatTheAnswerLacks) {
  Language python;
  python.family = "python";
  const Submission submission{{{"a.py", "input('n: ')\nprint(f'i={i}')\nprint('%d apples' % n)"}},
                              &python};
  const std::vector<Chatter> chatter =
      chatter_in(submission, "5\n", "n: i=1\ni=2\n5 apples\n").at(0);
  EXPECT_EQ(without(chatter, "n: i=7\n\n 6 apples"), "\n 6");
  EXPECT_TRUE(chatter_in(submission, "5\n", "n: 4 apples\n").empty());
  EXPECT_TRUE(chatter_in(submission, "5\n", "5\n5\n").empty());
}

TEST(SanitizerReport, IsOfAStackOverflowOnlyWhereTheStackGrows) {
  const auto kind = [](const char* fault, const char* address, const char* frame) {
    const std::string errors = fmt::format(
        "==1==ERROR: AddressSanitizer: {} address 0x{} (pc 0x4013fd bp 0x{} sp 0x7f0000100 T0)\n",
        fault, address, frame);
    return reports_in(errors).at(0).described({}).kind;
  };
  EXPECT_EQ(kind("stack-overflow on", "7f00000f8", "7f0000140"), "stack overflow");
  EXPECT_EQ(kind("stack-overflow on", "7f0008000", "7f0000140"), "invalid memory access");
  EXPECT_EQ(kind("SEGV on unknown", "7f0800000", "7f9000000"), "stack overflow");
  EXPECT_EQ(kind("SEGV on unknown", "7f0800000", "7f0000140"), "invalid memory access");
}

TEST(PowerLaw, FitsOnlyPointsThatAgree) {
  EXPECT_EQ(power_of({{1000, 0.011}, {2000, 0.04}, {4000, 0.17}}), Power{2});
  EXPECT_EQ(power_of({{1000, 0.01}, {2000, 0.022}, {4000, 0.049}}), Power{1});
  EXPECT_EQ(power_of({{390, 2}, {781, 7}, {1562, 29}, {3125, 145}, {6250, 856}}), Power{2});
  EXPECT_EQ(power_of({{390, 3}, {781, 18}, {1562, 77}, {3125, 479}}), (Power{2, true}));
  EXPECT_EQ(power_of({{100, 1}, {400, 8}, {1600, 64}}), (Power{1, true}));
  EXPECT_EQ(power_of({{1000, 0.01}, {2000, 0.04}}), std::nullopt);
  EXPECT_EQ(power_of({{1000, 0.01}, {2000, 0.16}, {4000, 0.2}}), std::nullopt);
  EXPECT_EQ(power_of({{1000, 0.5}, {2000, 0.5}, {4000, 0.5}}), std::nullopt);
  EXPECT_EQ(power_of({{20, 0.01}, {25, 0.32}, {30, 10}}), std::nullopt);
}

TEST(SplitSource, GivesEachSubscriptAndMemberCallALine) {
  const SplitSource spread("#define A(i) \\\n a[i]\nx = p->g[u][v] + q.top(); // b[0]\n",
                           cpp::family().syntax, true);
  EXPECT_EQ(spread.text,
            "#define A(i) \\\n a[i]\nx = p->g\n[\nu\n]\n\n[\nv\n]\n + q.top\n(\n); // b[0]\n");
  Strings subjects;
  for (const SplitSource::Line& line : spread.lines) {
    if (!line.subject.empty())
      subjects.push_back(fmt::format("{} {} {}", line.original, line.subject, line.member));
  }
  EXPECT_EQ(spread.lines.size(), split_lines(spread.text).size());
  EXPECT_THAT(subjects,
              testing::ElementsAre("3 p->g ", "3 p->g ", "3 p->g[u] ", "3 p->g[u] ", "3 q top"));
}

class Traces : public testing::Test {
 protected:
  std::string found(const std::string& name, const std::string& errors) const {
    const Submission submission{{{name, std::string(9, '\n')}}, config.language_of(name)};
    const std::optional<Crash> crash = exception_in(errors, submission);
    return crash ? fmt::format("{} {}", crash->kind, crash->line) : "none";
  }

  Config config = load_config({}, {}, Log(Locale::en, false));
};

TEST_F(Traces, PassOverALibraryFileOfTheSameName) {
  EXPECT_EQ(found("queue.py", R"(Traceback (most recent call last):
  File "queue.py", line 7, in <module>
  File "queue.py", line 4, in f
  File "/usr/lib/python3.11/queue.py", line 9, in get
_queue.Empty
)"),
            "_queue.Empty 4");
}

TEST_F(Traces, FollowACause) {
  EXPECT_EQ(
      found("A.java",
            "Exception in thread \"main\" java.lang.ExceptionInInitializerError\n"
            "Caused by: java.lang.ArithmeticException: / by zero\n\tat Main.<clinit>(A.java:2)\n"),
      "ArithmeticException 2");
}

TEST_F(Traces, ReadPanics) {
  EXPECT_EQ(
      found("a.go",
            "panic: runtime error: index out of range\n\ngoroutine 1:\nmain.f()\n\ta.go:5 +0x1d\n"),
      "panic 5");
  EXPECT_EQ(found("a.rs", "thread 'main' panicked at a.rs:3:5:\nattempt to divide by zero\n"),
            "panic 3");
  EXPECT_EQ(found("a.rs", "\nthread 'main' (27) panicked at a.rs:4:5:\nno\n"), "panic 4");
  EXPECT_EQ(found("a.rs", "thread 'main' panicked at 'no', a.rs:2:5\n"), "panic 2");
}

TEST_F(Traces, NeedALineThatExists) {
  EXPECT_EQ(found("a.py", "Traceback (most recent call last):\n  File \"a.py\", line 10\nError\n"),
            "none");
  EXPECT_EQ(found("a.js", ""), "none");
}

}  // namespace
}  // namespace grader
