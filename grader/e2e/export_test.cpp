// `export --to icpc`, and reading the package back.

#include "e2e/packages.hpp"

namespace grader::e2e {
namespace {

class Export : public testing::Test {
 protected:
  Reply write(const std::string& problem, const std::string& out = "out") const {
    return shell.grader({"export", problem, "--to", "icpc", "--out", out});
  }

  /// Exports, and expects each source to fare the same, and as stated, before and after.
  void expect_outcomes(const Tree& outcomes, const std::string& out = "./out") const {
    const Reply reply = write("./p", out);
    ASSERT_EQ(reply.status, 0) << reply;
    for (const auto& [source, expected] : outcomes) {
      EXPECT_EQ(outcome(shell, "./p", source), expected) << source;
      EXPECT_EQ(outcome(shell, out, source), expected) << source;
    }
  }

  /// Each example's verdict and score, by its file's name.
  Tree verified(const std::string& problem) const {
    const Reply reply = shell.grader({"verify", problem, "--format", "json"});
    EXPECT_EQ(reply.status, 0) << reply;
    Tree rows;
    for (int i = 0;; ++i) {
      const std::string row = fmt::format("/problems/0/submissions/{}/", i);
      if (reply[row + "verdict"] == "(absent)") return rows;
      // A Java program may have become a folder.
      rows[replace_all(fs::path(reply[row + "name"]).filename().string(), ".java", "")] =
          reply[row + "verdict"] + " " + reply[row + "score"];
    }
  }

  int validity(const std::string& input, const std::string& subtask = "") const {
    return shell
        .run({"/usr/bin/python3", "-B", "out/input_validators/described/__main__.py", subtask},
             input)
        .status;
  }

  std::string written(const std::string& file) const {
    return open_file(shell.folder() / "out" / file).text();
  }

  Shell shell;
};

TEST_F(Export, KeepsSubtasksValidatorsStatementsAndSubmissions) {
  lay(shell, "p",
      {{"problem.yaml", R"(title: {en: 'Double: "it"', ko: 두 배}
limits: {time: 1.5s, memory: 128MiB}
reference: reference.py
validator: odd.py
input: [line: {n: 1..999}]
tests: [{name: z, input: "5", subtask: small}, {name: a, input: "501"}]
subtasks: [{name: small, points: 30, where: {n: 1..9}}, {name: all, points: 70, needs: small}]
)"},
       {"statement.en.md", "# Double\n\nSee ![it](figure.png).\n"},
       {"statement.ko.md", "두 배로 만드세요.\n"},
       {"figure.png", "picture"},
       {"reference.py", doubles},
       {"odd.py", "assert int(input()) % 2\n"},
       {"submissions/partially_accepted/작은 수.py", doubles_small_numbers},
       {"submissions/wrong_answer/mixed.py", "n = int(input())\nassert n < 100\nprint(n)\n"}});
  lay_tests(shell, "p/samples", {{"1", 3}});
  expect_outcomes({{doubles, "AC 100"},
                   {"n = int(input())\nprint(2 * n + (n == 3))", "WA 30"},
                   {"n = int(input())\nprint(2 * n + (n == 5))", "WA 0"}});
  EXPECT_EQ(verified("./out"),
            (Tree{{"_.py", "WA 30"}, {"mixed.py", "WA 0"}, {"reference.py", "AC 100"}}));
  EXPECT_EQ(validity("10\n"), 42);
  EXPECT_EQ(validity("10\n", "small"), 43);
  EXPECT_EQ(validity("1000\n"), 43);
  EXPECT_THAT(shell.grader({"validate", "./out"}, "4\n").out, HasSubstr("AssertionError"));
  EXPECT_EQ(access((shell.folder() / "out/input_validators/validator/run").c_str(), X_OK), 0);
  EXPECT_TRUE(is_file(shell.folder() / "out/input_validators/validator/build"));
  EXPECT_TRUE(is_file(shell.folder() / "out/statement/figure.png"));
  EXPECT_THAT(written("data/secret/1-small/testdata.yaml"),
              HasSubstr("grader_flags: min\naccept_score: 30\n"));
  const std::string shown = shell.grader({"show", "./out"}).out;
  EXPECT_THAT(shown, HasSubstr("Double: \"it\""));
  EXPECT_THAT(shown, HasSubstr("999"));
  EXPECT_EQ(shown.find("Subtasks"), shown.rfind("Subtasks"));
}

TEST_F(Export, KeepsEachWayOfComparing) {
  lay(shell, "p", {{"tests/1.in", "\n"}, {"tests/1.ans", "Yes 0.5\n"}});
  const std::map<std::string, Tree> by_comparison{
      {"tokens", {{"print('Yes\\n0.5')", "AC 100"}, {"print('yes 0.5')", "WA 0"}}},
      {"spacing",
       {{"print('Yes \\n0.5')", "AC 100"},
        {"print(' Yes 0.5')", "WA 0"},
        {"print('Yes  0.5')", "WA 0"}}},
      {"testcase.ac", {{"print('Yes\\n0.5')", "AC 100"}, {"print('Yes \\n0.5')", "WA 0"}}},
      {"lines", {{"print('Yes 0.5 \\n')", "AC 100"}, {"print('Yes  0.5')", "WA 0"}}},
      {"exact", {{"print('Yes 0.5')", "AC 100"}, {"print('Yes 0.5', end='')", "WA 0"}}},
      {"float", {{"print('Yes 0.500001')", "AC 100"}, {"print('Yes 0.500002')", "WA 0"}}}};
  for (const auto& [comparison, outcomes] : by_comparison) {
    shell.write("p/problem.yaml", "compare: " + comparison);
    expect_outcomes(outcomes, comparison + ".zip");
  }
}

TEST_F(Export, LetsTheOutputEndItsLinesAsAnExactAnswerDoes) {
  lay(shell, "p",
      {{"problem.yaml", "compare: exact"}, {"tests/1.in", "\n"}, {"tests/1.ans", "Yes\r\n"}});
  expect_outcomes(
      {{"print('Yes\\r')", "AC 100"}, {"print('Yes')", "AC 100"}, {"print('Yes ')", "WA 0"}});
}

TEST_F(Export, KeepsAFunctionAndComparesWhatItReturns) {
  lay(shell, "p",
      {{"problem.yaml",
        "function: {parameters: [a: 'int[]'], returns: 'double[]'}\n"
        "input: [array: {length: 1..3, values: 1..9}]\ntests: []\n"},
       {"tests/1.in", "[2, 5]\n"},
       {"tests/1.ans", "[1, 2.5]\n"}});
  const std::string start = "def solution(a): print('noise'); return ";
  expect_outcomes({{start + "[x / 2 + 1e-7 for x in a]", "AC 100"},
                   {start + "[x / 2 + 1e-5 for x in a]", "WA 0"},
                   {start + "[True, 2.5]", "WA 0"},
                   {start + "[1, 2.5, 0]", "WA 0"},
                   {start + "[1, 10 ** 400]", "WA 0"},
                   {start + "exit()", "WA 0"}});
  EXPECT_THAT(write("./p").err, HasSubstr("other judges do not call a function"));
  EXPECT_EQ(validity("[9,1]\n"), 42);
  EXPECT_EQ(validity("[9,10]\n"), 43);
}

TEST_F(Export, KeepsTheOrderOfTests) {
  lay_tests(shell, "p", {{"2", 2}, {"10", 10}});
  expect_outcomes({{"assert input() == '2'", "WA 0"}});
  EXPECT_THAT(write("./p").err, HasSubstr("has no input validator"));
}

TEST_F(Export, IsNamedAfterTheProblemInAnyScript) {
  lay_tests(shell, "곱셈-2", {{"1", 3}});
  ASSERT_EQ(shell.grader({"export", "./곱셈-2", "--to", "icpc"}).status, 0);
  EXPECT_TRUE(is_file(shell.folder() / "곱셈2.zip"));
}

TEST_F(Export, TranslatesTestlibsProtocol) {
  lay_polygon(shell, "p", "");
  expect_outcomes({{"print(6)", "WA 10"}, {"pass", "WA 0"}, {"print('crash')", "JE null"}});
  EXPECT_EQ(verified("./out"), verified("./p"));
}

TEST_F(Export, ACheckerFromTestcaseAcSeesNoTrailingBlanks) {
  lay(shell, "p",
      {{"metadata.yaml", "timeLimitMs: 2000\nisSpecialJudge: true\n"},
       {"correct.py", "print('1 \\n2 ')"},
       {"testcase_1.in", "3\n"},
       {"checker.cpp", R"(#include <cstdio>
#include <cstring>
bool fits(const char* file) {
  char text[99] = "";
  return std::fread(text, 1, 98, std::fopen(file, "rb")) == 3 && !std::strcmp(text, "1\n2");
}
int main(int, char** files) { return !fits(files[3]) ? 3 : !fits(files[2]); }
)"}});
  expect_outcomes({{"print('1\\t \\r\\n2 \\n\\n ')", "AC 100"}, {"print('1\\n 2')", "WA 0"}});
}

TEST_F(Export, TranslatesAnInteractorWhoseLogIsChecked) {
  lay_polygon(shell, "p", polygon_interactor);
  shell.write("p/files/talk.py", testlib_style_interactor);
  expect_outcomes({{doubles, "AC 100"}, {doubles_small_numbers, "WA 30"}, {"pass", "WA 0"}});
}

TEST_F(Export, BuildsACompiledCheckerWithTheHeadersThatItNames) {
  lay(shell, "p",
      {{"problem.yaml", "checker: {program: check.c, protocol: testlib}"},
       {"check.c",
        "#include <stdio.h>\n#include \"first.h\"\n"
        "int main(int n, char** a) { return getc(fopen(a[2], \"r\")) != WANTED; }\n"},
       {"first.h", "#include \"second.h\"\n"},
       {"second.h", "#define WANTED '6'\n"},
       {"private.h", "\n"}});
  lay_tests(shell, "p/tests", {{"1", 3}});
  expect_outcomes({{doubles, "AC 100"}, {"print(7)", "WA 0"}});
  EXPECT_EQ(list_names(shell.folder() / "out/output_validator/validator"),
            (Strings{"build", "checker.c", "first.h", "run", "second.h"}));
  EXPECT_THAT(written("output_validator/validator/build"), HasSubstr("-DONLINE_JUDGE"));
}

TEST_F(Export, WrapsAnIcpcCheckerOfSeveralFiles) {
  lay(shell, "p",
      {{"problem.yaml", "checker: check.c"},
       {"check.c",
        "#include <stdio.h>\n#include \"six.h\"\n"
        "int main(void) { return getchar() == SIX ? 42 : 43; }\n"},
       {"six.h", "#define SIX '6'\n"}});
  lay_tests(shell, "p/tests", {{"1", 3}});
  expect_outcomes({{doubles, "AC 100"}, {"print(7)", "WA 0"}});
  EXPECT_THAT(written("output_validator/validator/run"), HasSubstr("exec "));
}

TEST_F(Export, AWrappedCheckerFailsWhereItDidBefore) {
  lay(shell, "p",
      {{"problem.yaml", "checker: {program: check.py, protocol: testlib}"},
       {"check.py", R"(import sys
said = open(sys.argv[2]).read()
sys.stderr.write(said)
sys.exit(said.startswith('Traceback'))
)"}});
  lay_tests(shell, "p/tests", {{"1", 3}});
  expect_outcomes({{"print('partially correct (0)')", "JE null"},
                   {"print('Traceback (most recent call last):')", "WA 0"}});
}

TEST_F(Export, KeepsACheckerWhateverItsName) {
  lay(shell, "p",
      {{"problem.yaml", "checker: license_plates.py"},
       {"license_plates.py", "exit(42 if input() == 'any' else 43)\n"}});
  lay_tests(shell, "p/tests", {{"1", 3}});
  expect_outcomes({{"print('any')", "AC 100"}});
  fs::rename(shell.folder() / "out/output_validator/license_plates.py",
             shell.folder() / "out/output_validator/README");
  EXPECT_THAT(shell.grader({"show", "./out"}).err, HasSubstr("it holds no program"));
}

TEST_F(Export, NamesAJavaProgramAfterItsClassAndKeepsRoomForLongAnswers) {
  lay(shell, ".",
      {{"config.yaml", "limits: {output: 1MiB}\nlanguages: {java: {time: {factor: 9}}}"}});
  lay(shell, "problems/p",
      {{"problem.yaml", "title: \"a\\x7f\\x85b\""},
       {"tests/1.in", "\n"},
       {"tests/1.ans", std::string(1 << 20, '7') + "\n"},
       {"submissions/wrong_answer/quiet.java",
        "public class Main { public static void main(String[] a) {} }\n"}});
  EXPECT_EQ(write("p").status, 0);
  EXPECT_THAT(written("grader-settings.yaml"), HasSubstr("java: {time: {factor: 9,"));
  EXPECT_THAT(written("submissions/wrong_answer/quiet/Main.java"), HasSubstr("class Main"));
  EXPECT_THAT(written("problem.yaml"), HasSubstr("output: 3\n"));
  EXPECT_THAT(written("problem.yaml"), HasSubstr("\"a\\x7f\\x85b\""));
}

TEST_F(Export, RefusesWhatWouldBeJudgedOtherwise) {
  lay(shell, "p",
      {{"problem.yaml", "compare: exact\nreference: r.py\ntests: [{name: a, input: '1'}]"},
       {"r.py", "print('1\\r')\n"}});
  EXPECT_THAT(write("./p").err, HasSubstr("lines that end in LF"));
  lay(shell, "p",
      {{"problem.yaml",
        "checker: c.py\nreference: r.py\ntests: [{name: a, input: '1'}]\n"
        "subtasks: [{name: all, points: 10}]"},
       {"c.py", "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('1')\nexit(42)\n"}});
  EXPECT_THAT(write("./p").err, HasSubstr("the points that c.py gives"));
}

TEST_F(Export, CopiesAnIcpcPackage) {
  lay(shell, "p", {{"problem.yaml", "name: Double\n"}, {".timelimit", "2\n"}});
  lay_tests(shell, "p/data/secret", {{"1", 3}});
  expect_outcomes({{doubles, "AC 100"}}, "out.zip");
  EXPECT_THAT(write("./p", "p/p.zip").err, HasSubstr("holds the problem itself"));
  lay(shell, "p",
      {{"testlib.h", "#define VALID 42\n"},
       {"input_validators/v/v.c", "#include \"testlib.h\"\nint main(void) { return VALID; }\n"}});
  ASSERT_EQ(write("./p").status, 0);
  EXPECT_EQ(written("input_validators/v/testlib.h"), "#define VALID 42\n");
}

TEST_F(Export, RefusesWhatItCannotHoldAndLosesNothing) {
  lay_tests(shell, "p", {{"1", 3}});
  EXPECT_THAT(write("./p", "p").err, HasSubstr("holds the problem itself"));
  shell.write("out/data/secret/old.in", "1\n");
  EXPECT_THAT(write("./p").err, HasSubstr("old.in would be read as part of the package"));
  EXPECT_FALSE(is_file(shell.folder() / "out/problem.yaml"));
}

TEST_F(Export, TheBundledProblemsKeepTheirVerdicts) {
  if (!full_run()) GTEST_SKIP() << "judges every example twice; run scripts/test --full";
  for (const std::string problem : {"maze", "puzzle"}) {
    ASSERT_EQ(write(problem, problem + ".zip").status, 0);
    EXPECT_EQ(verified(problem + ".zip"), verified(problem));
  }
}

}  // namespace
}  // namespace grader::e2e
