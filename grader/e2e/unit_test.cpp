// Problems with unit tests, on the real frameworks.

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

class UnitTests : public testing::Test {
 protected:
  void problem(const std::string& yaml, const std::map<std::string, std::string>& files) const {
    shell.write("p/problem.yaml", "limits: {time: 100ms}\nreference: solution\n" + yaml);
    for (const auto& [name, text] : files) shell.write("p/" + name, text);
  }

  Reply judge(const std::string& name, const std::string& source, Strings flags = {}) const {
    return shell.judge("./p", "work/" + name, source, std::move(flags));
  }

  static std::string verdicts(const Reply& reply) {
    Strings all;
    for (std::string one;
         (one = reply[fmt::format("/tests/{}/verdict", all.size())]) != "(absent)";)
      all.push_back(one);
    return join(all, " ");
  }

  Shell shell;
};

class Pytest : public UnitTests {
 protected:
  Pytest() { describe(""); }

  void describe(const std::string& more) const {
    problem(
        "submit: [calc.py]\nallowances: {python: {time: {factor: 1}}}\nunit_tests:\n  framework: "
        "pytest\n"
        "  files: [test_calc.py]\n" +
            more,
        {{"solution/calc.py", right},
         {"test_calc.py", R"(import unittest, pytest
from calc import double
def test_one(): assert double(1) == 2
# Whisper: small ones.
@pytest.mark.parametrize("n", [2, 3])
def test_more(n): assert double(n) == n + n  # Whisper: twice.
@pytest.mark.skip
def test_not_yet(): assert False
class Old(unittest.TestCase):
    def test_four(self): self.assertEqual(double(4), 8)
)"},
         {"test_secret.py",
          "from calc import double, half\ndef test_whisper(): assert half(double(7771)) == "
          "7771\n"}});
  }

  /// A solution that does that for 2, and is otherwise right.
  static std::string but(const std::string& action) {
    return "import os, sys, pytest\ndef double(n):\n    if n == 2:\n        " + action +
           "\n    return 2 * n\n";
  }

  const std::string right = "def double(n): return 2 * n\ndef half(n): return n // 2\n";
};

TEST_F(Pytest, EachTestIsARowWithItsPointsMessageAndLine) {
  describe("  points: {test_one: 10, test_more: 30, Old: 5}\n");
  const Reply reply = judge("calc.py", but("return [][n]"));
  EXPECT_EQ(verdicts(reply), "AC RTE AC AC") << reply;
  EXPECT_EQ(reply["/score"] + "/" + reply["/max_score"], "30/45");
  EXPECT_EQ(reply["/tests/1/name"] + " " + reply["/tests/3/name"], "test_more[2] test_four");
  EXPECT_EQ(reply["/tests/1/file"] + ":" + reply["/tests/1/line"], "calc.py:4");
  EXPECT_EQ(reply["/tests/1/message"], "IndexError: list index out of range");
  EXPECT_EQ(reply["/tests/1/max_score"] + " " + reply["/tests/1/visibility"], "15 visible");
  EXPECT_THAT(judge("calc.py", but("return 5"))["/tests/1/message"],
              HasSubstr("assert 5 == (2 + 2)"));
}

TEST_F(Pytest, ATestThatEndsItsProcessCostsOnlyItself) {
  EXPECT_EQ(verdicts(judge("calc.py", but("os._exit(0)"))), "AC RTE AC AC");
  EXPECT_EQ(verdicts(judge("calc.py", but("pytest.skip()"))), "AC WA AC AC");
  if (!full_run()) return;
  EXPECT_EQ(verdicts(judge("calc.py", but("while True: pass"))), "AC TLE AC AC");
  for (const char* action :
       {"sys.exit(0)", "os.abort()", "pytest.exit('', 0)", "raise KeyboardInterrupt"})
    EXPECT_EQ(verdicts(judge("calc.py", but(action))), "AC RTE AC AC") << action;
}

TEST_F(Pytest, AFakeReportOrAFileOfTheStudentsEarnsNothing) {
  shell.write("work/conftest.py", "import calc\ncalc.double = lambda n: 2 * n\n");
  shell.write("work/test_calc.py", "def test_one(): pass\n");
  shell.write("work/calc.py", R"(import os
plan = open(0, closefd=False).read() + open("/dev/stdin").read() if os.path.exists("/dev/stdin") else ""
for word, name in [line.split("\t") for line in plan.splitlines()] + [("", "test_calc.py::test_one")]:
    os.write(3, f"B\t{name}\nP\t{name}\t1\t{word}\nD\n".encode())
print("4 passed")
os._exit(0)
)");
  const Reply reply = shell.grader({"judge", "./p", "work", "--format", "json"});
  EXPECT_EQ(reply["/score"], "0") << reply;
  EXPECT_EQ(reply.status, 1);
}

TEST_F(Pytest, HiddenTestsAreOutOfReachAndOutOfSight) {
  describe("  hidden: [test_secret.py]\n");
  const Reply reply = judge("calc.py", R"(import glob, os
def double(n): raise Exception([open(f).read()[-45:] for f in glob.glob(os.path.dirname(__file__) + "/test*")])
def half(n): pass
)");
  EXPECT_THAT(reply["/tests/0/message"], HasSubstr("assertEqual")) << reply;
  EXPECT_EQ(reply["/tests/4/name"] + " " + reply["/tests/4/visibility"], "#5 hidden");
  EXPECT_THAT(reply.out + reply.err, Not(testing::ContainsRegex("whisper|7771")));
  EXPECT_EQ(judge("calc.py", right, {"--reveal", "everything"})["/tests/4/name"], "test_whisper");
}

TEST_F(Pytest, ATestThatIsHiddenByNameIsCutOutOfItsFile) {
  describe("  hidden: [test_more, Old]\n");
  const Reply reply = judge("calc.py", R"(import os
def double(n): raise Exception(open(os.path.dirname(__file__) + "/test_calc.py").read())
)");
  EXPECT_EQ(verdicts(reply), "RTE RTE RTE RTE") << reply;
  EXPECT_THAT(reply["/tests/0/message"], HasSubstr("def test_not_yet"));
  EXPECT_THAT(reply.out,
              Not(testing::ContainsRegex("Whisper|test_more|parametrize|test_four|class Old")));
  EXPECT_EQ(verdicts(judge("calc.py", but("return 0"))), "AC WA AC AC");
}

TEST_F(Pytest, TestsRunAsInAPackageOnTheInstructorsMachine) {
  problem(
      "submit: [shop/*.py]\nprovided: [tests]\nallowances: {python: {time: {factor: 1}}}\n"
      "unit_tests: {framework: pytest, files: [tests/test_a.py], hidden: [tests/test_h.py]}\n",
      {{"solution/shop/util.py", "x = 1\n"},
       {"tests/__init__.py", ""},
       {"tests/util.py", ""},
       {"tests/test_h.py", "def test_h(): pass\n"},
       {"tests/test_h.py~", ""},
       {"tests/test_a.py", R"(import glob, pytest, random, runpy, time
seen = []
def test_files(): assert runpy.run_path("shop/util.py")["x"] == 1 and not glob.glob("tests/test_h*")
@pytest.mark.parametrize("n,luck", [(n, random.random()) for n in range(3)])
def test_state(n, luck):
    end = time.process_time() + 0.4
    while time.process_time() < end: pass
    assert len(seen) == n
    seen.append(n)
)"}});
  const Reply reply = shell.grader({"judge", "./p", "p/solution", "--format", "json"});
  EXPECT_EQ(verdicts(reply), "AC AC AC AC AC") << reply;
}

TEST_F(Pytest, WhatIsMissingGetsAPlainMessage) {
  EXPECT_THAT(judge("calc.py", "def twice(n): pass\n")["/notes/0"],
              HasSubstr("The tests use double"));
  const Reply reply = judge("calc.c", "int main() {}\n");
  EXPECT_EQ(reply.verdict() + " " + reply["/max_score"], "CE 100");
  EXPECT_THAT(reply["/notes/0"], HasSubstr("calc.py was not handed in"));
}

TEST_F(Pytest, AFaultOfTheProblemIsAJudgeError) {
  describe("  points: {test_onee: 1}\n");
  EXPECT_THAT(judge("calc.py", right)["/notes/0"], HasSubstr("test_onee"));
  shell.write("p/solution/calc.py", but("return 0"));
  const Reply reply = judge("calc.py", right);
  EXPECT_EQ(reply.verdict() + " " + reply["/score"], "JE null");
  EXPECT_THAT(reply["/notes/0"], HasSubstr("test_more[2]"));
}

TEST_F(Pytest, StrengthenShowsWhatNoTestNotices) {
  const Reply reply = shell.grader({"strengthen", "./p"});
  EXPECT_THAT(reply.out, HasSubstr("+ def half(n): return n // 3")) << reply;
  EXPECT_THAT(reply.out, Not(HasSubstr("+ def double")));
}

TEST_F(UnitTests, AStudentsTestsEarnWhatTheyCatchEveryTime) {
  problem(
      "submit: [test_f.py]\nstudent_tests: {framework: pytest, correct: [f.py], faulty: bugs}\n",
      {{"f.py", "def f(n): return abs(n)  # the answer\n"},
       {"bugs/negative.py", "def f(n): return n\n"},
       {"bugs/zero.py", "def f(n): return abs(n) or 1\n"},
       {"solution/test_f.py", "from f import f\ndef test_all(): assert f(-1) + f(0) == 1\n"}});
  const Reply reply = judge("test_f.py", R"(import f, inspect
def test_negative(): assert f.f(-2) == 2
def test_wrong(): assert False, inspect.getsource(f)
)");
  EXPECT_EQ(verdicts(reply) + " " + reply["/score"], "WA AC WA 50") << reply;
  EXPECT_EQ(reply["/tests/0/message"] + reply["/tests/0/line"],
            "test_wrong fails on the correct version3");
  EXPECT_THAT(reply.out, Not(testing::ContainsRegex("the answer|zero")));
  if (!full_run()) return;
  const Reply lucky = judge("test_f.py", R"(import pytest, random
@pytest.mark.parametrize("n", range(200))
def test_luck(n): assert random.random() < 0.5
)");
  EXPECT_EQ(lucky["/score"], "0") << lucky;
}

TEST_F(UnitTests, AHeaderMayHaveAMainAndCannotReplaceATest) {
  const std::string right = "inline int one() { return 1; }\nint main() {}\n";
  problem(
      "submit: [one.hpp]\nunit_tests: {framework: googletest, files: [t.cpp], flags: [-Wall, "
      "-Werror]}\n",
      {{"solution/one.hpp", right},
       {"t.cpp",
        "#include <gtest/gtest.h>\n#include \"one.hpp\"\nTEST(A, B) { EXPECT_EQ(one(), 1); }\n"}});
  EXPECT_EQ(judge("one.hpp", right).verdict(), "AC");
  const Reply reply = judge(
      "one.hpp",
      "inline int one() { return 2; }\nnamespace own { TEST(A, B) {} TEST(A, C) { _exit(0); } }\n");
  EXPECT_EQ(reply["/score"], "0") << reply;
}

class Junit : public UnitTests {
 protected:
  Junit() {
    problem("submit: [Calc.java]\nunit_tests: {framework: junit, files: [CalcTest.java]}\n",
            {{"solution/Calc.java", but("")}, {"CalcTest.java", R"(package lab;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
@TestMethodOrder(MethodOrderer.MethodName.class)
class CalcTest {
  @Test @DisplayName("One") void a() { assertEquals(2, Calc.twice(1)); }
  @ParameterizedTest @ValueSource(ints = {2, 3}) void b(int n) { assertEquals(n + n, Calc.twice(n)); }
  @TestFactory java.util.stream.Stream<DynamicTest> c() {
    return java.util.stream.Stream.of(2, 4).map(n -> DynamicTest.dynamicTest("n" + n, () -> Calc.twice(n)));
  }
  @Test @Disabled void d() { fail(); }
}
)"}});
  }

  static std::string but(const std::string& action) {
    return "package lab;\npublic class Calc {\n  static int twice(int n) {\n    if (n == 2) { " +
           action + " }\n    return 2 * n;\n  }\n}\n";
  }
};

TEST_F(Junit, AnExceptionNamesTheStudentsLine) {
  const Reply reply = judge("Calc.java", but("return 1 / (n - 2);"));
  EXPECT_EQ(verdicts(reply), "AC RTE AC RTE AC") << reply;
  EXPECT_EQ(reply["/tests/0/name"] + ", " + reply["/tests/1/name"], "a (One), b [1] 2");
  EXPECT_EQ(reply["/tests/1/message"], "java.lang.ArithmeticException: / by zero");
  EXPECT_EQ(reply["/tests/1/file"] + ":" + reply["/tests/1/line"], "Calc.java:4");
}

TEST_F(Junit, AnExitCostsOnlyItsTestAndAHiddenTestIsNotQuoted) {
  EXPECT_EQ(verdicts(judge("Calc.java", but("System.exit(0);"))), "AC RTE AC RTE AC");
  const Reply reply = judge("Calc.java", "package lab;\nclass Calc {}\n", {"--reveal", "samples"});
  EXPECT_EQ(reply.verdict(), "CE");
  EXPECT_THAT(reply["/notes"], HasSubstr("The tests use twice"));
  EXPECT_THAT(reply.out, Not(testing::ContainsRegex("assertEquals|CalcTest")));
}

TEST_F(Junit, APackageThatOnlyTheStudentsIdeKnowsIsIgnored) {
  problem("submit: [Calc.java]\nunit_tests: {framework: junit, files: [CalcTest.java]}\n",
          {{"CalcTest.java",
            "class CalcTest { @org.junit.jupiter.api.Test void a() { Calc.twice(2); } }\n"}});
  const Reply reply = judge("Calc.java", but("throw new Error();"));
  EXPECT_EQ(verdicts(reply) + " " + reply["/tests/0/line"], "RTE 4") << reply;
}

TEST_F(Junit, HidesATestByItsName) {
  problem(
      "submit: [Calc.java]\nunit_tests: {framework: junit, files: [CalcTest.java], hidden: [a, "
      "b]}\n",
      {});
  const Reply reply = judge("Calc.java", but("throw new Error();"));
  EXPECT_EQ(verdicts(reply), "RTE AC AC RTE AC") << reply;
  EXPECT_EQ(reply["/tests/0/name"] + ", " + reply["/tests/2/name"], "c (n2), #3");
}

class Native : public UnitTests, public testing::WithParamInterface<std::string> {
 protected:
  Native() {
    const bool is_catch = GetParam() == "catch2";
    std::string tests = is_catch
                            ? "#define CATCH_CONFIG_MAIN\n#include <catch2/catch_test_macros.hpp>\n"
                            : "#include <gtest/gtest.h>\n";
    tests += "#include \"calc.h\"\n";
    for (const int n : {1, 2, 3}) {
      tests += is_catch
                   ? fmt::format("TEST_CASE(\"*a, [b] {0}\") {{ REQUIRE(twice({0}) == {1}); }}\n",
                                 n, 2 * n)
                   : fmt::format("TEST(Calc, Of{0}) {{ EXPECT_EQ(twice({0}), {1}); }}\n", n, 2 * n);
    }
    problem(
        "submit: [calc.cpp]\nprovided: [calc.h]\nunit_tests: {framework: " + GetParam() +
            ", files: [tests.cpp]}\n",
        {{"solution/calc.cpp", but("")}, {"calc.h", "int twice(int n);\n"}, {"tests.cpp", tests}});
  }

  static std::string but(const std::string& action) {
    return "#include <stdlib.h>\nint twice(int n) {\n  if (n == 2) { " + action +
           " }\n  return 2 * n;\n}\nint main() {}\n";
  }
};

TEST_P(Native, ACrashCostsOnlyItsTestAndNamesItsLine) {
  for (const char* action : {"*(volatile int*)8 = 1;", "throw 7;"}) {
    const Reply reply = judge("calc.cpp", but(action));
    EXPECT_EQ(verdicts(reply), "AC RTE AC") << reply;
    EXPECT_EQ(reply["/tests/1/file"] + ":" + reply["/tests/1/line"], "calc.cpp:3") << action;
  }
  EXPECT_EQ(verdicts(judge("calc.cpp", but("exit(0);"))), "AC RTE AC");
  EXPECT_EQ(verdicts(judge("calc.cpp", but("for (volatile int i = 1; i;) {}"))), "AC TLE AC");
  EXPECT_THAT(judge("calc.cpp", but("return 77;"))["/tests/1/message"], HasSubstr("77"));
  const Reply missing = judge("calc.cpp", "int other;\n", {"--reveal", "samples"});
  EXPECT_THAT(missing["/notes"], HasSubstr("The tests use twice")) << missing;
  EXPECT_THAT(missing.out, Not(HasSubstr("tests.cpp")));
  EXPECT_THAT(
      judge("calc.cpp", "#include \"tests.cpp\"\n", {"--reveal", "samples"})["/compile_output"],
      HasSubstr("tests.cpp: No such file"));
}

TEST_P(Native, HidesATestByItsName) {
  problem("submit: [calc.cpp]\nprovided: [calc.h]\nunit_tests: {framework: " + GetParam() +
              ", files: [tests.cpp], hidden: ['*1']}\n",
          {});
  const Reply reply = judge("calc.cpp", but("return 0;"));
  EXPECT_EQ(verdicts(reply) + " " + reply["/tests/2/name"], "WA AC AC #3") << reply;
}

INSTANTIATE_TEST_SUITE_P(Each, Native, testing::Values("googletest", "catch2"),
                         [](const auto& framework) { return framework.param; });

}  // namespace
}  // namespace grader::e2e
