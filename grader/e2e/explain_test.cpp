// Counterexamples, what is revealed, and why a program is too slow.

#include <csignal>

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;
using testing::StartsWith;

/// Its problem `p` asks for the largest of a list.
class Explain : public testing::Test {
 protected:
  static constexpr const char* reading = "n = int(input())\na = list(map(int, input().split()))\n";
  static constexpr const char* description =
      "input: [line: {n: 1..3000}, array: {length: n, values: -1000..1000}]\n";

  Explain() {
    shell.explains = true;
    shell.write("reference/p.c", c_program("", "if (i == 0 || a[i] > best) best = a[i];"));
    shell.write("problems/p/samples/1.in", "3\n4 9 2\n");
    shell.write("problems/p/samples/1.ans", "9\n");
    define(description);
  }

  static std::string c_program(const std::string& first, const std::string& each) {
    return fmt::format(R"(#include <stdio.h>
int n, best, a[3000];
int main(void) {{
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) scanf("%d", a + i);
  {}
  for (int i = 0; i < n; ++i) {{ {} }}
  printf("%d\n", best);
}})",
                       first, each);
  }

  void define(const std::string& keys) const {
    shell.write("problems/p/problem.yaml", "reference: p.c\nlimits: {time: 0.5s}\n" + keys);
  }

  std::string read(const fs::path& name) const { return open_file(shell.folder() / name).text(); }

  const std::string starts_at_zero = c_program("", "if (a[i] > best) best = a[i];");
  Shell shell;
};

TEST_F(Explain, FindsTheSmallestFailingInput) {
  const Reply reply = shell.judge("p", "a.c", starts_at_zero);
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply["/counterexample/input"], "1\n-1\n") << reply;
  EXPECT_EQ(reply["/counterexample/expected"], "-1\n");
  EXPECT_EQ(reply["/counterexample/actual"], "0\n");
  EXPECT_EQ(reply["/crash"], "(absent)");
  EXPECT_FALSE(is_file(shell.folder() / "counterexample.in"));
  EXPECT_EQ(shell.judge("p", "a.c", starts_at_zero, {"--no-explain"})["/counterexample"],
            "(absent)");
}

TEST_F(Explain, ABatchFindsWhatRealRunsFindOrIsLeftOut) {
  const std::string best =
      "const a = require('fs').readFileSync(0, 'utf8').split('\\n')[1].split(' ');\n"
      "const text = String(Math.max(0, ...a));\n";
  // A batch has ended before the second prints anything.
  for (const char* printing : {"console.log(text);", "setTimeout(() => console.log(text), 5);"}) {
    const Reply reply = shell.judge("p", "a.js", best + printing, {"--hints", "none"});
    EXPECT_EQ(reply["/counterexample/input"], "1\n-1\n") << reply;
    EXPECT_EQ(reply["/counterexample/actual"], "0\n");
  }
}

TEST_F(Explain, ShrinksTheTestWhenOnlyALargeInputFails) {
  const std::string source = c_program("if (n > 2000) return puts(\"1001\") < 0;",
                                       "if (i == 0 || a[i] > best) best = a[i];");
  for (const char* level : {"everything", "counterexample"}) {
    const Reply reply =
        shell.judge("p", "a.c", source, {"--reveal", level, "--explain-time", "60s"});
    const Strings words = split_words(reply["/counterexample/input"]);
    EXPECT_THAT(words.size(), AllOf(testing::Gt(2001), testing::Lt(2100))) << level;
    EXPECT_EQ(words.back(), "0");
  }
}

TEST_F(Explain, SavesTheInputWithoutOverwriting) {
  shell.write("counterexample.in", "mine");
  fs::create_symlink("nowhere", shell.folder() / "counterexample-2.in");
  shell.write("it's.c", starts_at_zero);
  for (int times = 0; times < 2; ++times) {
    EXPECT_THAT(shell.grader({"judge", "p", "it's.c"}).out,
                AllOf(HasSubstr("expected -1, your answer is 0"),
                      HasSubstr("grader run 'it'\\''s.c' < counterexample-3.in\n")));
  }
  EXPECT_EQ(read("counterexample.in"), "mine");
  EXPECT_EQ(read("counterexample-3.in"), "1\n-1\n");
  EXPECT_FALSE(is_file(shell.folder() / "nowhere"));
}

TEST_F(Explain, JudgesAnInputOfOnesOwn) {
  const auto judged = [&](const char* text) {
    return shell.judge("p", "a.c", starts_at_zero,
                       {"--no-explain", "--input", shell.write("own.in", text)});
  };
  EXPECT_EQ(judged("2\n5 6\n").verdict(), "AC");
  EXPECT_EQ(judged("\xef\xbb\xbf"
                   "2\r\n-5 -6")
                .verdict(),
            "WA");
  EXPECT_EQ(judged("2 \n5 6 \n\n").verdict(), "AC");
  EXPECT_THAT(judged("2\n5\n")["/error"], HasSubstr("own.in: line 2"));
}

TEST_F(Explain, ShrinksLinesAndWordsWithoutADescription) {
  define("validator: v.c\ntests: [{name: g, generate: 'g {seed}'}]\n");
  shell.write("generators/g.py",
              "import random, sys\nrandom.seed(sys.argv[1])\nprint(40)\n"
              "print(*(random.randint(-900, -1) for _ in range(40)))\n");
  shell.write("problems/p/v.c", R"(#include <stdio.h>
int main(void) { int n = 0, x; scanf("%d", &n); if (n < 1) return 1; while (scanf("%d", &x) == 1) --n; return n != 0; })");
  EXPECT_EQ(shell.judge("p", "a.c", starts_at_zero,
                        {"--reveal", "counterexample"})["/counterexample/input"],
            "1\n-1\n");
  define("tests: [{name: g, generate: 'g {seed}'}]\n");
  EXPECT_THAT(shell.judge("p", "a.c", starts_at_zero)["/counterexample/input"], StartsWith("40\n"));
}

TEST_F(Explain, StressFindsWhatTheTestsMiss) {
  define(description + std::string("tests: [{name: x, input: \"1\\n5\"}]\n"));
  const Reply found =
      shell.grader({"stress", "p", shell.write("a.c", starts_at_zero), "--format", "json"});
  EXPECT_EQ(found.status, 1);
  EXPECT_EQ(found.verdict(), "AC");
  EXPECT_EQ(found["/counterexample/input"], "1\n-1\n") << found;
  const Reply clean = shell.grader({"stress", "p", "reference/p.c", "--time", "2s"});
  EXPECT_EQ(clean.status, 0);
  EXPECT_THAT(clean.out, HasSubstr("No counterexample"));
}

TEST_F(Explain, RevealsNoMoreThanItsLevel) {
  define(description + std::string("reveal: samples\ntests: [{name: x, input: \"2\\n-777 -213\"}, "
                                   "{name: y, input: \"1\\n-1\"}]\n"));
  const std::string echoes = reading + std::string(
                                           "import sys\nif a[0] < 0: print(a, file=sys.stderr); "
                                           "print(a); raise KeyError(a)\nprint(max(a))");
  const std::string exits =
      reading + std::string("import sys\nprint(max(a))\nif a[1:] == [-213]: sys.exit(213)");
  for (const char* level : {"verdict", "samples", "counterexample"}) {
    for (const std::string& source : {echoes, exits}) {
      const Reply reply = shell.judge(
          "p", "a.py", source,
          {"--reveal", level, "--all", "--explain-time", "3s", "--report", "text=a.txt"});
      EXPECT_EQ(reply.verdict(), "RTE");
      EXPECT_EQ(reply["/failure"], "(absent)");
      for (const char* secret : {"-777", "-213", "code 213"}) {
        EXPECT_THAT(reply.out + reply.err + read("a.txt"), Not(HasSubstr(secret))) << level;
      }
    }
  }
  EXPECT_EQ(shell.judge("p", "a.py", echoes)["/counterexample"], "(absent)");
  EXPECT_EQ(shell.judge("p", "a.c", starts_at_zero,
                        {"--reveal", "counterexample"})["/counterexample/input"],
            "1\n-2\n");
  EXPECT_THAT(shell.judge("p", "a.py", echoes, {"--reveal", "everything"})["/failure/stderr"],
              HasSubstr("-777"));
  EXPECT_EQ(shell.judge("p", "a.py", "\n1 / 0")["/crash/line"], "2");
  EXPECT_EQ(shell.judge("p", "a.py", "\n1 / 0", {"--reveal", "verdict"})["/crash"], "(absent)");
  EXPECT_EQ(shell.grader({"stress", "p", "a.py"}).status, 2);
}

TEST_F(Explain, LetsNoHintCarryHiddenData) {
  define("reveal: samples\ntests: [{name: x, input: \"1\\n1\"}]\n");
  const Reply reply = shell.judge(
      "p", "a.py",
      reading + std::string("print(9) if n == 3 else open(['v0.txt', 'v1.txt'][a[0]])"));
  EXPECT_EQ(reply.verdict(), "RTE");
  EXPECT_THAT(reply.out, Not(HasSubstr("v1.txt")));
}

TEST_F(Explain, GoesOnPastAGeneratorThatFails) {
  define("tests: [{name: g, generate: 'g {seed}'}]\n");
  const auto stress = [&](const char* generator) {
    shell.write("generators/g.py", std::string("import sys\ns = int(sys.argv[1])\n") + generator);
    return shell.grader(
        {"stress", "p", shell.write("a.c", starts_at_zero), "--time", "4s", "--format", "json"});
  };
  EXPECT_EQ(stress("assert s == 1 or s % 4 == 3\nprint(1)\nprint(1 if s == 1 else -5)")
                ["/counterexample/input"],
            "1\n-5\n");
  const Reply broken = stress("assert s == 1\nprint(1)\nprint(1)");
  EXPECT_EQ(broken.status, 3);
  EXPECT_THAT(broken["/notes"], HasSubstr("g.py failed"));
}

TEST_F(Explain, ReportsTheVerdictWhenInterrupted) {
  const Running running = shell.start(
      {grader_path(), "stress", "p", "reference/p.c", "--time", "10m", "--report", "json=a.json"});
  ASSERT_TRUE(eventually([&] { return contains(running.out.text(), "Passes the tests"); }));
  kill(running.pid, SIGINT);
  EXPECT_EQ(running.wait().status, 128 + SIGINT);
  EXPECT_THAT(read("a.json"), HasSubstr("\"verdict\": \"AC\""));
}

TEST_F(Explain, KeepsTheVerdictWhenTheReferenceFails) {
  shell.write("reference/p.c", "int main(void) { return 1; }");
  const Reply reply = shell.judge("p", "a.py", "print('Answer: 9')", {"--explain-time", "2s"});
  EXPECT_EQ(reply.verdict(), "WA");
  EXPECT_EQ(reply["/counterexample"], "(absent)");
  EXPECT_THAT(reply["/notes"], HasSubstr("`Answer:`"));
}

TEST_F(Explain, SaysWhenItsBudgetEnded) {
  const Reply reply = shell.judge("p", "a.c", starts_at_zero, {"--explain-time", "1ms"});
  EXPECT_EQ(reply.verdict(), "WA");
  EXPECT_EQ(reply["/explanation/complete"], "false");
}

TEST_F(Explain, TellsALoopFromAWait) {
  const auto notes = [&](const char* first) {
    return shell.judge("p", "a.c", c_program(first, ""), {"--explain-time", "60s"})["/notes"];
  };
  EXPECT_THAT(notes("for (volatile int i = 0; i < n; i *= 2) {}"), HasSubstr("never ends"));
  EXPECT_THAT(notes("for (int x = 1; x != 0;) scanf(\"%d\", &x);"),
              HasSubstr("waits for more input"));
}

TEST_F(Explain, MeasuresHowMemoryGrows) {
  const Reply reply =
      shell.judge("p", "a.c",
                  c_program("volatile char* m = __builtin_malloc(100L * n * n); for (long i = 0; i "
                            "< 100L * n * n; i += 4096) m[i] = 1;",
                            "if (i == 0 || a[i] > best) best = a[i];"),
                  {"--memory-limit", "64MiB", "--time-limit", "5s", "--explain-time", "60s"});
  EXPECT_EQ(reply.verdict(), "MLE");
  EXPECT_THAT(reply["/growth/message"],
              StartsWith("Memory grows about as n², so n = 3,000 would take about 8"))
      << reply;
}

TEST_F(Explain, GivesAnInteractorsInput) {
  ASSERT_EQ(shell.grader({"new", "guess", "--kind", "interactive"}).status, 0);
  const Reply reply =
      shell.grader({"judge", "guess", "problems/guess/submissions/wrong_answer/counts_up.cpp"});
  EXPECT_THAT(reply.out,
              AllOf(HasSubstr("31 31\n"), HasSubstr("counts_up.cpp --input counterexample.in")));
}

TEST(Pictures, ShowAMazeAsTheReadmeDoes) {
  Shell shell;
  shell.explains = true;
  const fs::path source(GRADER_SOURCE_DIR);
  shell.write(
      "never_moves_left.py",
      open_file(source / "problems/maze/submissions/wrong_answer/never_moves_left.py").text());
  const Reply reply = shell.grader(
      {"judge", "2178", "never_moves_left.py", "--explain-time", "30s", "--report", "json=a.json"});
  EXPECT_THAT(open_file(source / "README.md").text(),
              HasSubstr("never_moves_left.py\n" + reply.out + "```"));
  const Reply parsed = shell.run({"python3", "-c", R"(import json, xml.etree.ElementTree as tree
image = tree.fromstring(json.load(open("a.json"))["counterexample"]["svg"])
print(len(image.findall(".//{*}g/{*}rect")), *(text.text for text in image.findall(".//{*}text"))))"});
  EXPECT_EQ(parsed.out, "10 S E\n") << parsed;
}

}  // namespace
}  // namespace grader::e2e
