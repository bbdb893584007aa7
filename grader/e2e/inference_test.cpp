// `describe`, the full-size inputs of `judge`, and `stress` with the learner's own programs.

#include <set>

#include "e2e/harness.hpp"
#include "support/base/files.hpp"

namespace grader::e2e {
namespace {

using testing::StartsWith;

constexpr const char* array_input =
    "input:\n  - line: {n: 1..60000}\n  - array: {length: n, values: -9..9}\n";
constexpr const char* statement = R"(# Best run

Print the largest sum of a run of one or more numbers.

## Input

The first line contains an integer N (1 ≤ N ≤ 60,000). The second line contains N integers
a_i (-9 ≤ a_i ≤ 9).

## Sample Input 1

```
5
1 -2 3 4 -1
```

## Sample Output 1

```
7
```
)";

std::string python(const std::string& body) {
  return "n = int(input())\na = list(map(int, input().split()))\n" + body + "\n";
}

std::string linear() {
  return python("b = c = a[0]\nfor x in a[1:]: c = max(x, c + x); b = max(b, c)\nprint(b)");
}

std::string starts_from_zero() {
  return python("b = c = 0\nfor x in a: c = max(0, c + x); b = max(b, c)\nprint(b)");
}

std::string cubic() {
  return python("print(max(sum(a[i:j]) for i in range(n) for j in range(i + 1, n + 1)))");
}

/// `declaration` is on line 2, and `first` runs once the array has been read.
std::string c_program(const std::string& declaration, const std::string& first = "") {
  return "#include <stdio.h>\n" + declaration +
         "\nint main(void) { int n; if (scanf(\"%d\", &n) != 1) return 1;\n"
         "  for (int i = 0; i < n; i++) if (scanf(\"%d\", &a[i]) != 1) return 1;\n  " +
         first +
         "\n  int b = a[0], c = 0;\n"
         "  for (int i = 0; i < n; i++) { c = (c > 0 ? c : 0) + a[i]; if (c > b) b = c; }\n"
         "  printf(\"%d\\n\", b); }\n";
}

std::string quadratic() {
  return c_program("int a[60000]; volatile int s;",
                   "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) s += a[j];");
}

class Learner : public testing::Test, protected Shell {
 protected:
  Learner() { explains = true; }

  Reply json(Strings arguments) const {
    arguments.insert(arguments.end(), {"--format", "json"});
    return grader(arguments);
  }

  std::string read(const std::string& name) const { return open_file(folder() / name).text(); }

  void write_pair(const std::string& place) const {
    write(place + "1.in", "5\n1 -2 3 4 -1\n");
    write(place + "1.out", "7\n");
  }

  /// As testcase.ac keeps one, with a description that the learner has saved for `a.c`.
  void write_checked_problem(const std::string& reference) const {
    write_pair("p/sample_");
    write("p/metadata.yaml", "timeLimitMs: 300\n");
    write("p/correct.c", reference);
    write("p/validator.cpp", "int main() {}\n");
    write("a-input.yaml", array_input);
  }
};

TEST_F(Learner, DescribesAndSavesButNeverOverwrites) {
  write("README.md", statement);
  const Reply shown = grader({"describe", write("main.py", linear())});
  EXPECT_THAT(shown.out, StartsWith("# Inferred from the statement")) << shown;
  EXPECT_EQ(json({"describe", "main.py", "--save"})["/saved"], "main-input.yaml");
  EXPECT_THAT(read("main-input.yaml"), HasSubstr(shown.out));
  write("main-input.yaml", array_input);
  EXPECT_EQ(grader({"describe", "main.py", "--save"}).status, 2);
  const Reply own = json({"describe", "main.py"});
  EXPECT_EQ(own["/inferred"], "false");
  EXPECT_EQ(own["/yaml"], array_input);
  write("main-input.yaml", "problem: another\n" + std::string(array_input));
  EXPECT_EQ(json({"describe", "main.py"})["/inferred"], "true");
}

TEST_F(Learner, AddsTheDescriptionToAProblemWithoutAReference) {
  for (const char* saving : {">> p/problem.yaml", "--save"}) {
    write("p/problem.yaml", "title: Run");
    write("p/statement.md", statement);
    write_pair("p/samples/");
    ASSERT_EQ(run({"/bin/sh", "-c", grader_path() + " describe ./p " + saving}).status, 0);
    EXPECT_EQ(json({"show", "./p"})["/title"], "Run");
    EXPECT_EQ(json({"describe", "./p"})["/inferred"], "false");
    EXPECT_EQ(judge("./p", "a.py", linear())["/coverage/tests"], "1");
  }
  EXPECT_THAT(grader({"verify", "./p"}).out, HasSubstr("name a 'reference'"));
}

TEST_F(Learner, WarnsOfSlownessAndKeepsTheVerdict) {
  write("README.md", statement);
  const Reply slow = json({"judge", write("a.c", quadratic()), "--time-limit", "200ms"});
  EXPECT_EQ(slow.status, 0);
  EXPECT_EQ(slow.verdict(), "AC");
  EXPECT_THAT(slow["/warnings/0/message"], HasSubstr("too slow")) << slow;
  EXPECT_THAT(slow["/warnings/0/message"], HasSubstr("inferred description"));
  EXPECT_EQ(slow["/coverage"], R"({"full_size":false,"samples_only":true,"tests":1})");
  const Reply right = json({"judge", write("b.c", c_program("int a[60000];"))});
  EXPECT_EQ(right["/warnings"], "(absent)");
  EXPECT_THAT(right["/notes"], HasSubstr("large generated inputs"));
}

TEST_F(Learner, WarnsOfACrashInEveryReport) {
  write_pair("tests/");
  write("tests/input.yaml", array_input);
  write("a.py", linear() + "[0, 0, 0, 0, 0, 0][n // 100]\n");
  const Reply text = grader({"judge", "./tests", "a.py", "--report", "json=a.json", "--report",
                             "github=a.log", "--reveal", "everything"});
  EXPECT_EQ(text.status, 0);
  EXPECT_THAT(read("a.log"), Not(HasSubstr("::error")));
  EXPECT_THAT(read("a.log"), HasSubstr("::warning file=a.py,line=6,")) << text;
  EXPECT_THAT(text.out, HasSubstr("Warning: a.py:6: Runtime error"));
  EXPECT_THAT(text.out, HasSubstr("< counterexample.in"));
  EXPECT_THAT(read("counterexample.in"), StartsWith("60000\n"));
  EXPECT_THAT(read("a.json"), HasSubstr("\"line\": 6"));
  for (const char* flag : {"--no-explain", "--reveal=samples"})
    EXPECT_EQ(json({"judge", "./tests", "a.py", flag})["/warnings"], "(absent)") << flag;
}

TEST_F(Learner, WarnsOfAFunctionThatRecursesTooDeeply) {
  write("p/problem.yaml",
        "function: {name: solution, parameters: [{a: 'int[]'}], returns: int}\n"
        "input: [{array: {length: 1..5000, values: 0..9}}]\n");
  write("p/samples/1.in", "[1, 2]\n");
  write("p/samples/1.ans", "2\n");
  EXPECT_THAT(judge("./p", "a.py", "def solution(a): return len(a)")["/notes"],
              HasSubstr("large generated inputs"));
  const Reply deep =
      judge("./p", "a.py", "def solution(a):\n  return 1 + solution(a[1:]) if a else 0");
  EXPECT_EQ(deep.verdict(), "AC");
  EXPECT_EQ(deep["/warnings/0/line"], "2") << deep;
}

TEST_F(Learner, MakesNoClaimFromGuessedSizes) {
  write_pair("");
  const Reply reply = json({"judge", write("a.py", python("while n != 5: pass\nprint(7)"))});
  EXPECT_EQ(reply.verdict(), "AC");
  EXPECT_EQ(reply["/warnings"], "(absent)");
}

TEST_F(Learner, AnInputThatIsVouchedForIsATest) {
  explains = false;
  write_checked_problem(c_program("int a[60000];"));
  const Reply slow = judge("./p", "a.c", quadratic());
  EXPECT_EQ(slow.verdict(), "TLE");
  EXPECT_EQ(slow["/tests/1/name"], "full-size/largest");
  EXPECT_EQ(judge("./p", "a.c", quadratic(), {"--samples"}).verdict(), "AC");
  const Reply right = judge("./p", "a.c", c_program("long pad; int a[60000];"));
  EXPECT_EQ(right.verdict(), "AC");
  EXPECT_EQ(right["/coverage/full_size"], "true");
  EXPECT_EQ(right["/coverage/samples_only"], "false");
  const std::string wrong = c_program("int a[60000];", "if (n > 100) a[0] = 777777;");
  const Reply hidden = judge("./p", "a.c", wrong, {"--reveal", "samples"});
  EXPECT_EQ(hidden.verdict(), "WA");
  EXPECT_THAT(hidden.out, Not(HasSubstr("largest")));
  EXPECT_EQ(hidden["/failure"], "(absent)");
  write("p/correct_other.c", wrong);
  EXPECT_EQ(judge("./p", "a.c", wrong).verdict(), "AC");
}

TEST_F(Learner, ASlowProgramMeetsTheSameTests) {
  explains = false;
  write_checked_problem(c_program("int a[60000];"));
  const std::string source = c_program("long clock(void); int a[60000];",
                                       "if (n > 100 && a[0] == -9 && a[n - 1] == 9) a[0] = 777777;"
                                       "else while (n > 100 && clock() < 1000000) {}");
  const Reply reply = judge("./p", "a.c", source, {"--time-limit", "5s"});
  EXPECT_EQ(reply.verdict(), "WA");
  EXPECT_EQ(reply["/tests/4/name"], "full-size/ascending") << reply;
}

TEST_F(Learner, OnlyWarnsOfAProgramThatNeedsPyPy) {
  if (run({"sh", "-c", "command -v pypy3"}).status != 0) GTEST_SKIP() << "PyPy is not installed";
  explains = false;
  write_checked_problem(c_program("int a[60000];"));
  const std::string source =
      linear() + "import sys\nwhile n > 100 and sys.implementation.name != 'pypy': pass\n";
  const Reply guessed = judge("./p", "a.py", source);
  EXPECT_EQ(guessed.verdict(), "AC");
  EXPECT_THAT(guessed["/warnings/0/message"], HasSubstr("--language pypy")) << guessed;
  EXPECT_EQ(judge("./p", "a.py", source, {"--language", "python"}).verdict(), "TLE");
}

TEST_F(Learner, FailuresOfTheProblemsProgramsLeaveItAccepted) {
  write_checked_problem(c_program("int a[60000]; volatile int s;", "while (n > 100) s = 1;"));
  for (int i = 0; i < 2; ++i) EXPECT_EQ(judge("./p", "a.c", quadratic())["/coverage/tests"], "1");
  write_checked_problem(c_program("int a[60000];", "if (n > 100) return 1;"));
  EXPECT_EQ(judge("./p", "a.c", quadratic()).verdict(), "AC");
  write("p/validator.cpp", "not C++");
  EXPECT_EQ(judge("./p", "a.c", quadratic()).verdict(), "AC");
}

TEST_F(Learner, ComparesWithABruteForceWithoutAGenerator) {
  write_pair("tests/");
  const Reply found = json({"stress", "./tests", write("a.py", starts_from_zero()), "--brute",
                            write("slow.py", cubic()), "--time", "6s"});
  EXPECT_EQ(found.status, 1);
  EXPECT_EQ(found.verdict(), "AC");
  EXPECT_EQ(found["/counterexample/input"], "1\n-1\n") << found;
  EXPECT_EQ(found["/counterexample/inferred"], "true");
}

TEST_F(Learner, ShrinksWhatAGeneratorMakesWithinItsRanges) {
  write("gen.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char** v) { srand(atoi(v[1]));\n"
        "int n = 3 + rand() % 4; printf(\"%d\\n\", n);\n"
        "while (n--) printf(\"%d \", -2 - rand() % 50); puts(\"\"); }\n");
  const Reply found = json({"stress", write("a.py", starts_from_zero()), "--brute",
                            write("slow.py", cubic()), "--gen", "gen.c"});
  EXPECT_EQ(found.status, 1);
  EXPECT_EQ(found["/counterexample/input"], "3\n-2 -2 -2\n") << found;
}

TEST_F(Learner, NeverBlamesTheProgramForItsBruteForce) {
  write_pair("tests/");
  write("gen.py", "import sys\nprint(1)\nprint(sys.argv[1])\n");
  const auto stress = [&](const std::string& name, const std::string& brute) {
    return json({"stress", "./tests", write("a.py", linear()), "--brute", write(name, brute),
                 "--gen", "gen.py", "--time", "1s"});
  };
  const Reply wrong = stress("slow.py", "print(8)");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, HasSubstr("slow.py fails the test 1"));
  EXPECT_THAT(stress("slow.c", "int main( {").err, HasSubstr("slow.c does not compile"));
  const Reply crashes = stress("slow.py", python("a[1]\nprint(7)"));
  EXPECT_EQ(crashes["/counterexample"], "(absent)");
  EXPECT_THAT(crashes["/notes"], HasSubstr("IndexError")) << crashes;
  const Reply endless = stress("slow.py", python("while n != 5: pass\nprint(7)"));
  EXPECT_EQ(endless.status, 3);
  EXPECT_THAT(endless["/notes"], HasSubstr("longer --time")) << endless;
}

TEST_F(Learner, ADifferenceProvesNothingIfSeveralAnswersAreRight) {
  write("p/problem.yaml", "right_answers: several\n" + std::string(array_input));
  write_pair("p/samples/");
  const Reply reply = json({"stress", "./p", write("a.py", starts_from_zero()), "--brute",
                            write("slow.py", cubic()), "--time", "1s"});
  EXPECT_EQ(reply["/counterexample"], "(absent)");
  EXPECT_THAT(reply["/notes"], HasSubstr("Several answers"));
}

TEST_F(Learner, FindsUndefinedBehaviourWithNoSecondSolution) {
  write_pair("");
  write("a-input.yaml", array_input);
  const std::string source = c_program("int a[60000], seen[9];", "seen[a[0] < 0 ? 0 : a[0]]++;");
  const Reply found = json({"stress", write("a.c", source)});
  EXPECT_EQ(found.status, 1);
  EXPECT_EQ(found["/counterexample/input"], "1\n9\n") << found;
  EXPECT_EQ(found["/counterexample/inferred"], "(absent)");
  EXPECT_EQ(found["/crash/line"], "5");
}

TEST_F(Learner, ShrinksALongTestThatCrashes) {
  std::string numbers;
  for (int i = 0; i < 300; ++i) numbers += i == 200 ? " 0" : " 3";
  write("1.in", "2\n1 3\n");
  write("1.out", "1\n");
  write("2.in", "300\n" + numbers.substr(1) + "\n");
  write("2.out", "1\n");
  const Reply reply = json({"judge", write("a.py", python("print(min(3 // x for x in a))"))});
  EXPECT_EQ(reply.verdict(), "RTE");
  EXPECT_THAT(reply["/counterexample/input"], StartsWith("2\n0 ")) << reply;
  EXPECT_EQ(reply["/counterexample/inferred"], "true");
}

TEST_F(Learner, OnlyWarnsWherePyPyCannotBeTried) {
  explains = false;
  write_checked_problem(c_program("int a[60000];"));
  write("own.yaml",
        "toolchains: {pypy: {command: no-such-pypy}}\n"
        "languages: {python: {time: {factor: 1, extra: 0s}}}\n");
  const std::string source = linear() + "while n > 100: pass\n";
  const Reply reply = judge("./p", "a.py", source, {"--config", "own.yaml"});
  EXPECT_EQ(reply.verdict(), "AC");
  EXPECT_THAT(reply["/warnings/0/message"], HasSubstr("Install PyPy")) << reply;
}

TEST_F(Learner, ASlowReferenceExcusesOnlySlowness) {
  explains = false;
  write_checked_problem(
      c_program("long clock(void); int a[60000];", "while (n > 100 && clock() < 160000) {}"));
  EXPECT_EQ(
      judge("./p", "a.c", c_program("int a[60000];", "if (n > 100) a[0] = 777777;")).verdict(),
      "WA");
  EXPECT_EQ(judge("./p", "a.c", quadratic()).verdict(), "AC");
}

TEST_F(Learner, MeasuresOnlyTheKindOfInputThatFailed) {
  write_pair("");
  write("a-input.yaml", array_input);
  write("a.c", c_program("int a[60000];", "while (n > 59000) {}"));
  const Reply reply = grader({"judge", "a.c", "--time-limit", "100ms", "--verbose"});
  EXPECT_THAT(reply.out, HasSubstr("too slow"));
  std::set<std::string> styles;
  for (const std::string_view line : split_lines(reply.err)) {
    if (contains(line, "] measured ")) styles.insert(split_words(line).at(2));
  }
  EXPECT_THAT(styles, testing::ElementsAre("largest")) << reply;
}

TEST_F(Learner, StressSkipsInputsWithoutAPromisedAnswer) {
  write(
      "README.md",
      "Return the first index of an odd number.\n\nInput: a = [2,3]\nOutput: 1\n\nConstraints:\n\n"
      "- 1 <= a.length <= 9\n- 0 <= a[i] <= 9\n- It is guaranteed that an answer exists.\n");
  const std::string start = "class Solution:\n  def odd(self, a): return ";
  write("slow.py", start + "next((i for i, x in enumerate(a) if x % 2), -1)");
  write("a.py", start + "max((i for i, x in enumerate(a) if x % 2), default=0)");
  const Reply reply = grader({"stress", "a.py", "--brute", "slow.py", "--time", "4s"});
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.out, HasSubstr("expected 0, your answer is 1")) << reply;
  EXPECT_THAT(reply.out, HasSubstr("left out: It is guaranteed that an answer exists."));
  EXPECT_THAT(reply.out, Not(HasSubstr("Accepted")));
}

TEST_F(Learner, WithASetNoDescriptionBesideTheSourceIsRead) {
  write("set/config.yaml", "");
  write_pair("tests/");
  write("a-input.yaml", "input: nonsense\n");
  EXPECT_THAT(judge("./tests", "a.py", linear()).err, HasSubstr("a-input.yaml"));
  EXPECT_EQ(judge("./tests", "a.py", linear(), {"--set", "set"}).verdict(), "AC");
}

}  // namespace
}  // namespace grader::e2e
