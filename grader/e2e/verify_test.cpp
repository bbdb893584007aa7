// Each fault that `verify` looks for is planted in a problem that otherwise passes.

#include <nlohmann/json.hpp>

#include "e2e/course.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;
using testing::StartsWith;

class Verify : public Course {
 protected:
  Reply verify() const { return shell.grader({"verify", "--format", "json"}); }

  /// The status of a check, and then its details.
  std::string check(const std::string& id) const {
    const Reply reply = verify();
    const auto checks = nlohmann::json::parse(reply["/problems/0/checks"], nullptr, false);
    for (const auto& found : checks.is_array() ? checks : nlohmann::json::array()) {
      if (found["id"] != id) continue;
      if (found["status"] == "failed") {
        EXPECT_EQ(reply.status, 1);
      }
      return found["status"].get<std::string>() + " " + found["details"].dump();
    }
    return reply.out + reply.err;
  }

  static auto fails_with(const std::string& words) {
    return AllOf(StartsWith("failed"), HasSubstr(words));
  }
};

TEST_F(Verify, RedoesOnlyWhatChanged) {
  shell.variables["XDG_CACHE_HOME"] = shell.folder() / "cache";
  const Reply first = verify();
  ASSERT_EQ(first.status, 0) << first;
  EXPECT_EQ(verify()["/problems/0/runs_done"], "0");
  shell.write("problems/p/tests/more.in", "123 321\n");
  EXPECT_EQ(verify()["/problems/0/runs_done"], "1");
  shell.write("reference/p.py", "print(0)\n");
  EXPECT_THAT(check("reference"), fails_with("sample/1"));
}

TEST_F(Verify, NamesAnInvalidTest) {
  shell.write("problems/p/tests/bad.in", "5 1001\n");
  EXPECT_THAT(check("tests"),
              fails_with("bad.in: line 1, column 3: b is 1,001, but must be at most 1,000"));
}

TEST_F(Verify, AsksTheValidatorProgram) {
  describe("validator: v.py\n");
  shell.write("problems/p/v.py", "a, b = input().split()\nassert a != b, 'they are equal'\n");
  EXPECT_THAT(check("tests"), StartsWith("passed"));
  shell.write("problems/p/tests/bad.in", "5 5\n");
  EXPECT_THAT(check("tests"), fails_with("they are equal"));
  shell.write("problems/p/v.py", "assert inptu()\n");
  EXPECT_THAT(check("tests"), fails_with("v.py failed"));
}

TEST_F(Verify, TurnsOnTheAssertionsOfAJavaValidator) {
  describe("validator: V.java\n");
  shell.write("problems/p/V.java",
              "class V { public static void main(String[] a) { assert false : \"never\"; } }");
  EXPECT_THAT(shell.grader({"validate", "p"}, "1 2\n").out, HasSubstr("AssertionError: never"));
}

TEST_F(Verify, LetsTheBruteForceCrashOnLargeValues) {
  describe("brute_force: b.py\n");
  shell.write("reference/b.py", std::string(solution) + "assert a < 1000\n");
  EXPECT_THAT(check("brute_force"), StartsWith("passed"));
  shell.write("reference/b.py", std::string(solution) + "assert a != b\n");
  EXPECT_THAT(check("brute_force"), fails_with("RTE"));
}

TEST_F(Verify, LetsASubtaskRuleOutAnAlternative) {
  shell.write("problems/p/problem.yaml", R"(reference: p.py
input: [line: {a: 1..20, b: 1..20}, one_of: [[require: a <= 10, line: {x: 1}], [require: a > 10, line: {y: 2}]]]
subtasks: [{name: low, points: 1, where: {a: ..10}}, {name: all, points: 1}]
)");
  shell.write("problems/p/samples/1.in", "1 2\n1\n");
  EXPECT_THAT(check("tests"), StartsWith("passed"));
}

TEST_F(Verify, HoldsATestToItsSubtask) {
  describe("subtasks: [{name: low, points: 1, where: {a: ..9}}, {name: all, points: 1}]\n");
  shell.write("problems/p/tests/low/1.in", "10 1\n");
  EXPECT_THAT(check("tests"), fails_with("in the subtask low"));
}

TEST_F(Verify, FindsABoundThatIsNotReached) {
  describe("tests: [{name: x, input: 1000 1}]\n");
  EXPECT_THAT(check("bounds"), fails_with("no test has b = 1,000"));
  describe("tests: [{name: x, input: 1000 1}, described]\n");
  EXPECT_THAT(check("bounds"), StartsWith("passed"));
  describe("  - require: a < b\n");
  EXPECT_THAT(check("bounds"), AllOf(StartsWith("warning"), HasSubstr("a = 1,000")));
}

TEST_F(Verify, FindsAGeneratorThatIsSeededByTheClock) {
  describe("tests: [described, {name: x, generate: g}]\n");
  shell.write("generators/g.py", "import time\nprint(int(time.time()) % 1000 + 1, 1)\n");
  EXPECT_THAT(check("generators"), fails_with("g.py"));
  shell.write("generators/g.py", "print(7, 1)\n");
  EXPECT_THAT(check("generators"), StartsWith("passed"));
}

TEST_F(Verify, ComparesTheBruteForceOnFreshInputs) {
  describe("brute_force: b.py\ntests: [{name: x, input: 1000 1}]\n");
  shell.write("reference/b.py",
              "a, b = map(int, input().split())\nprint(0 if a == b else max(a, b))\n");
  EXPECT_THAT(check("brute_force"), fails_with("fresh input"));
}

TEST_F(Verify, FindsUndefinedBehaviourInTheReference) {
  shell.write("problems/p/problem.yaml",
              "reference: u.c\ninput: [line: {a: 1..1000, b: 1..1000}]\n");
  shell.write("reference/u.c", R"(#include <stdio.h>
volatile int seen[1000], spare[8];
int main(void) { int a, b; scanf("%d %d", &a, &b); seen[a] = 1; printf("%d\n", a > b ? a : b); })");
  EXPECT_THAT(check("sanitizers"), fails_with("u.c:3"));
}

TEST_F(Verify, FindsACheckerThatIsCareless) {
  describe("checker: c.py\n");
  shell.write("problems/p/c.py",
              "import sys\nsys.exit(42 if sys.stdin.buffer.read() in open(sys.argv[2], "
              "'rb').read() else 43)\n");
  EXPECT_THAT(check("checker"), fails_with("it accepts empty output"));
  shell.write(
      "problems/p/c.py",
      "import sys\nsys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)\n");
  EXPECT_THAT(check("checker"), fails_with("ValueError"));
}

TEST_F(Verify, HoldsEachSubmissionToItsFolder) {
  shell.write("problems/p/submissions/wrong_answer/right.py", solution);
  shell.write("problems/p/submissions/accepted/wrong.py", "print(2)\n");
  shell.write("problems/p/submissions/acepted/lost.py", solution);
  EXPECT_THAT(check("submissions"),
              AllOf(fails_with("right.py gets AC, not WA"), HasSubstr("wrong.py gets WA, not AC"),
                    HasSubstr("lost.py is in no folder")));
  EXPECT_THAT(shell.grader({"verify"}).out,
              testing::ContainsRegex("accepted/wrong.py +WA .* \\.W"));
}

TEST_F(Verify, ProposesATimeLimit) {
  describe("limits: {time: 1s}\n");
  shell.write("problems/p/submissions/time_limit_exceeded/spins.c",
              "int main(void) { for (volatile int i = 0;;) i = i; }\n");
  const Reply reply = verify();
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_EQ(reply["/problems/0/time_limit/proposed_ms"], "1000");
  EXPECT_EQ(reply["/problems/0/time_limit/fastest_too_slow"], "time_limit_exceeded/spins.c");
}

TEST_F(Verify, RefusesWhatWouldSilentlyGoWrong) {
  describe("subtasks: [{points: 1, where: {a: ..9}}]\n");
  EXPECT_THAT(verify()["/unreadable/0"], HasSubstr("problem.yaml:4: the last subtask"));
  describe("");
  shell.write("problems/p/samples/2.ans.txt", "1\n");
  EXPECT_THAT(verify()["/unreadable/0"], HasSubstr("2.ans.txt would not be read"));
}

TEST_F(Verify, GoesOnPastAProblemThatCannotBeRead) {
  shell.write("problems/a/problem.yaml", "reference: p.py\ninput:\n  - line: {n: 5..1}\n");
  const Reply reply = verify();
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply["/unreadable/0"], HasSubstr("a/problem.yaml:3: no input can satisfy"));
  EXPECT_EQ(reply["/problems/0/passed"], "true");
}

}  // namespace
}  // namespace grader::e2e
