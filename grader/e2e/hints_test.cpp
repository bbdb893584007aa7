// The wrong line, and the fix.

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

constexpr const char* absent = "(absent)";

std::string c_with(const std::string& start, const std::string& loop, const std::string& end) {
  return "#include <stdio.h>\nint main(void) {\n    int n, x, i;\n    " + start +
         "\n    scanf(\"%d\", &n);\n    " + loop +
         " {\n        scanf(\"%d\", &x);\n        sum += x;\n    }\n    " + end +
         "\n    return 0;\n}\n";
}

constexpr const char* zero = "long long sum = 0;";
constexpr const char* each = "for (i = 0; i < n; i++)";
constexpr const char* print = R"(printf("sum: %lld\n", sum);)";

/// The problem `p` asks for the sum of a list, and `f` for its largest value, as a function.
class Hints : public testing::Test {
 protected:
  Hints() {
    shell.explains = shell.hints = true;
    shell.write("reference/p.c", "// the reference's own words\n" + c_with(zero, each, print));
    shell.write("problems/p/samples/1.in", "3\n4 9 2\n");
    shell.write("problems/p/samples/1.ans", "sum: 15\n");
    define("input: [line: {n: 1..30}, array: {length: n, values: -99..99}]\n");
    shell.write("reference/f.c",
                "int largest(int* a, int n) {\n  int best = a[0];\n"
                "  for (int i = 0; i < n; i++) if (a[i] > best) best = a[i];\n  return best;\n}\n");
    shell.write("problems/f/samples/1.in", "[-4,-2]\n");
    shell.write("problems/f/samples/1.ans", "-2\n");
    shell.write("problems/f/problem.yaml",
                "schema: 1\ntitle: f\nreference: f.c\ntests: []\n"
                "function: {name: largest, parameters: [a: 'int[]'], returns: int}\n"
                "input: [array: {length: 1..20, values: -99..99}]\n");
  }

  void define(const std::string& rest) {
    shell.write("problems/p/problem.yaml",
                "schema: 1\ntitle: p\nreference: p.c\ntests: []\n" + rest);
  }

  Reply fix(const std::string& name, const std::string& source, const std::string& problem = "p",
            Strings flags = {}) {
    flags.insert(flags.end(), {"--hints", "fix"});
    return shell.judge(problem, name, source, flags);
  }

  /// The file after the reply's diff has been applied to it.
  std::string patched(const Reply& reply, const std::string& name) {
    const Reply applied = shell.run({"patch", "-p1", "--fuzz=0"}, reply["/fix/diff"]);
    EXPECT_EQ(applied.status, 0) << applied << reply;
    return shell.run({"cat", name}).out;
  }

  Shell shell;
};

struct Slip {
  const char* name;
  const char* problem;
  const char* file;
  std::string source;  ///< with `@` for the slip
  const char* wrong;
  const char* right;
  bool is_quick = true;
};

class Slips : public Hints, public testing::WithParamInterface<Slip> {};

TEST_P(Slips, AreNamedAndMended) {
  const Slip& slip = GetParam();
  shell.write("settings/grader/config.yaml", "schema: 1\nlimits: {hints: 90s}\n");
  const std::string source = replace_all(slip.source, "@", slip.wrong);
  const Reply reply = fix(slip.file, source, slip.problem);
  const auto line = std::ranges::count(slip.source.substr(0, slip.source.find('@')), '\n') + 1;
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply["/suspects/0/file"], slip.file) << reply;
  EXPECT_EQ(reply["/suspects/0/line"], std::to_string(line));
  EXPECT_EQ(shell.run({"cat", slip.file}).out, source);
  EXPECT_EQ(patched(reply, slip.file), replace_all(slip.source, "@", slip.right));
}

std::vector<Slip> slips() {
  std::vector<Slip> all{
      {"c_bound", "p", "a.c", c_with(zero, "for (i = @; i < n; i++)", print), "2", "0"},
      {"c_never_set", "p", "a.c",
       c_with("long long sum@;", each, R"(printf("sum: %lld\n", sum + 0);)"), " = 7", " = 0",
       false},
      {"c_label", "p", "a.c", c_with(zero, each, R"(printf("@%lld\n", sum);)"), "The total is ",
       "sum: "},
      {"c_format", "p", "a.c", c_with(zero, each, R"(printf("sum: @\n", sum);)"), "%f", "%lld",
       false},
      {"c_stray_semicolon", "p", "a.c", c_with(zero, std::string(each) + "@", print), ";", "",
       false},
      {"c_endless", "p", "a.c", c_with(zero, "for (i = 0; i < n; @++)", print), "x", "i", false},
      {"c_function", "f", "a.c",
       "int largest(int* a, int n) {\n  int best = a[0];\n  for (int i = 1; i < n; i++)\n"
       "    if (a[i] @ best) best = a[i];\n  return best;\n}\n",
       "<", ">"},
      {"cpp", "p", "a.cpp",
       "#include <cstdio>\nint n, x, sum;\nint main() {\n  std::scanf(\"%d\", &n);\n  while (n--) "
       "{\n"
       "    std::scanf(\"%d\", &x);\n    sum @ x;\n  }\n  std::printf(\"sum: %d\\n\", sum);\n}\n",
       "-=", "+="},
      {"cpp_function", "f", "a.cpp",
       "#include <vector>\nint largest(std::vector<int>& a) {\n  int best = a[0];\n  for (int x : "
       "a)\n"
       "    best = std::@(best, x);\n  return best;\n}\n",
       "min", "max", false},
      {"java", "p", "Main.java",
       "import java.util.*;\npublic class Main {\n  static int sum;\n  public static void "
       "main(String[] args) {\n"
       "    Scanner in = new Scanner(System.in);\n    int n = in.nextInt();\n    for (int i = 0; i "
       "@ n; i++)\n"
       "      sum += in.nextInt();\n    System.out.println(\"sum: \" + sum);\n    "
       "System.exit(0);\n  }\n}\n",
       "<=", "<"},
      {"java_function", "f", "Solution.java",
       "class Solution {\n  public int largest(int[] a) {\n    int best = a[0];\n    for (int x : "
       "a)\n"
       "      if (x @ best) best = x;\n    return best;\n  }\n}\n",
       "<", ">", false},
      {"python", "p", "a.py",
       "n = int(input())\ntotal = 0\nfor x in input().split():\n    total @ int(x)\nprint('sum:', "
       "total)\n",
       "-=", "+=", false},
      {"python_function", "f", "a.py",
       "def largest(a):\n    best = a[0]\n    for x in a:\n        if x > best:\n            best "
       "= x\n@return best\n",
       "        ", "    "},
      {"javascript", "p", "a.js",
       "const [n, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number)\n"
       "let sum = 0\nfor (const x of a) sum @ x\nconsole.log(`sum: ${sum}`)\n",
       "-=", "+="},
      {"javascript_readline", "p", "a.js",
       "const lines = [];\nrequire('readline').createInterface({input: process.stdin})\n"
       "  .on('line', (line) => lines.push(line)).on('close', () => {\n  let sum = 0;\n"
       "  for (const x of lines[1].split(' ').map(Number)) sum @ x;\n  console.log('sum: ' + "
       "sum);\n  process.exit();\n});\n",
       "-=", "+=", false},
      {"javascript_function", "f", "a.js", "function largest(a) {\n  return Math.@(...a);\n}\n",
       "min", "max", false}};
  std::erase_if(all, [](const Slip& slip) { return !slip.is_quick && !full_run(); });
  return all;
}

INSTANTIATE_TEST_SUITE_P(All, Slips, testing::ValuesIn(slips()),
                         [](const auto& slip) { return slip.param.name; });

TEST_F(Hints, ThreeEditsGoTogetherAndKeepTheFilesBytes) {
  const auto saved = [](const std::string& text) {
    return "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n");
  };
  const Reply reply =
      fix("my sum.c", saved(c_with(zero + std::string("\n    printf(\"개수? \");"),
                                   "for (i = 1; i < n; i++)", R"(printf("sum: %lld.\n", sum);)")));
  EXPECT_NE(reply["/fix/edits/2"], absent) << reply;
  EXPECT_EQ(reply["/fix/edits/0/before"], "    printf(\"개수? \");");
  EXPECT_THAT(reply.out, Not(HasSubstr("own words")));
  EXPECT_THAT(patched(reply, "my sum.c"),
              testing::AnyOf(saved(c_with(zero, each, print)),
                             saved(c_with(zero, "for (i = 1; i <= n; i++)", print))));
}

TEST_F(Hints, TheLineIsShownByDefaultAndTheFixOnRequest) {
  shell.write("a.c", c_with("long long sum = 1;", each, print));
  const Reply usual = shell.grader({"judge", "p", "a.c"});
  EXPECT_THAT(usual.out, HasSubstr("Where the mistake may be\n  a.c:4")) << usual;
  EXPECT_THAT(usual.out, testing::ContainsRegex("\n  sum +1\n"));
  EXPECT_THAT(usual.out, Not(HasSubstr("sum = 0")));
  EXPECT_THAT(shell.grader({"judge", "p", "a.c", "--hints", "fix", "--locale", "ko"}).out,
              HasSubstr("+     long long sum = 0;"));
  for (const Strings& flags :
       std::vector<Strings>{{"--hints", "none"}, {"--no-explain"}, {"--reveal", "samples"}})
    EXPECT_EQ(
        shell.judge("p", "a.c", c_with("long long sum = 1;", each, print), flags)["/suspects"],
        absent);
  shell.variables["GITHUB_ACTIONS"] = "true";
  EXPECT_THAT(shell.grader({"judge", "p", "a.c"}).out, Not(HasSubstr("Where the mistake")));
}

TEST_F(Hints, AChangeThatPassesOnlyTheTestsIsNoFix) {
  const Reply reply =
      fix("a.c", "#include <stdio.h>\nint main(void) { printf(\"sum: %d\\n\", 14); }\n");
  EXPECT_EQ(reply["/fix"], absent) << reply;
  EXPECT_THAT(reply["/hints/why_no_fix"], HasSubstr("No fix"));
}

TEST_F(Hints, NothingIsSaidOnWeakEvidence) {
  const Reply reply =
      shell.judge("p", "a.py", "import zlib\nprint('sum:', zlib.crc32(open(0, 'rb').read()))\n");
  EXPECT_NE(reply["/hints/time_ms"], absent) << reply;
  EXPECT_EQ(reply["/suspects"], absent);
}

TEST_F(Hints, AHiddenTestRefusesAFixAndTeachesNothing) {
  shell.write("problems/p/tests/odd.in", "1\n77\n");
  shell.write("problems/p/tests/odd.ans", "secret: 77\n");
  const Reply reply = fix("a.c", c_with(zero, each, R"(printf("total: %lld\n", sum);)"), "p",
                          {"--reveal", "counterexample"});
  EXPECT_EQ(reply["/suspects/0/line"], "10") << reply;
  EXPECT_EQ(reply["/fix"], absent);
  EXPECT_THAT(reply.out, Not(HasSubstr("secret")));
}

TEST_F(Hints, WithoutAReferenceAFewTestsGiveALineAndNoFix) {
  const std::string source = c_with("long long sum = 1;", each, print);
  EXPECT_EQ(fix("a.c", source, "./problems/p/samples")["/suspects"], absent);
  for (const std::string number : {"2", "3"}) {
    shell.write("problems/p/samples/" + number + ".in", "1\n" + number + "\n");
    shell.write("problems/p/samples/" + number + ".ans", "sum: " + number + "\n");
  }
  const Reply reply = fix("a.c", source, "./problems/p/samples");
  EXPECT_EQ(reply["/suspects/0/line"], "4") << reply;
  EXPECT_EQ(reply["/fix"], absent);
  EXPECT_THAT(reply["/hints/why_no_fix"], HasSubstr("needs a reference"));
}

TEST_F(Hints, AFailureOnALargeInputGetsAWiderType) {
  define("input: [line: {n: 1..200000}, array: {length: n, values: 0..20000}]\n");
  std::string input = "200000\n20000";
  for (int i = 1; i < 200000; ++i) input += " 20000";
  shell.write("problems/p/tests/large.in", input + "\n");
  const Reply reply = fix("a.c", c_with("int sum = 0;", each, R"(printf("sum: %d\n", sum);)"), "p",
                          {"--no-explain"});
  EXPECT_EQ(patched(reply, "a.c"), c_with(zero, each, print));
}

TEST_F(Hints, NeedsNoChildProcesses) {
  if (!shell.has_mode("landlock")) GTEST_SKIP() << "this kernel has no Landlock";
  const Reply reply =
      fix("a.c", c_with("long long sum = 1;", each, print), "p", {"--sandbox", "landlock"});
  EXPECT_EQ(patched(reply, "a.c"), c_with(zero, each, print));
}

}  // namespace
}  // namespace grader::e2e
