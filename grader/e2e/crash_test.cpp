// The cause and the line of a crash, and the usual causes of a compile error.

#include "e2e/setting.hpp"

namespace grader::e2e {
namespace {

/// A plain folder of one test, so that nothing is searched for.
void write_test(const Shell& shell, const std::string& input) {
  shell.write("p/1.in", input + "\n");
  shell.write("p/1.out", "right\n");
  fs::permissions(shell.folder() / "p", fs::perms::others_all, fs::perm_options::remove);
}

std::string crash_in(const Reply& reply) {
  return fmt::format("{}:{} {}: {}", reply["/crash/file"], reply["/crash/line"],
                     reply["/crash/kind"], reply["/crash/message"]);
}

constexpr const char* faults = R"(#include <cstdio>
#include <queue>
#include <string>
int dist[100];
int unfinished(int x) { if (x > 100) return 1; }
int deep(int n) {
  if (n < 0) return 0;
  return deep(n + 1) % 7 + deep(n + 2);
}
int main() {
  int k, i, local[4] = {}, *none = nullptr;
  std::scanf("%d %d", &k, &i);
  std::vector<std::vector<int>> rows(2, std::vector<int>(5));
  std::queue<int> waiting;
  if (k == 0) dist[i] = 1;
  if (k == 1) return rows[0][0] + rows[1][i - 101] + rows[0][1] > 1e9;
  if (k == 2) rows[0].back() = waiting.front();
  if (k == 3) *none = 1;
  if (k == 4) return k / (i - 100);
  if (k == 5) return unfinished(i);
  if (k == 6) return deep(0);
  if (k == 7) std::printf("%d", i * i * i * i * i);
  if (k == 8) rows.at(i);
  if (k == 9) std::sscanf("1", "%d", local + i / 25);
  if (k == 10) { dist[0] = i << 30; dist[1] = i * 100000000; throw std::string(); }
})";

TEST(Crash, OfCppIsNamedWithItsLine) {
  Shell shell;
  shell.explains = true;
  const Strings expected{"15 index out of bounds: index 100 is outside `dist` (size 100)",
                         "16 index out of bounds: index -1 is outside `rows[1]` (size 5)",
                         "17 empty container: `waiting` is empty when `front()` is called",
                         "18 null pointer",
                         "19 division by zero",
                         "5 missing return",
                         "8 stack overflow",
                         "22 integer overflow: 100000000 * 100 does not fit in `int`",
                         "23 index out of bounds: index 100 is outside `rows` (size 2)",
                         "24 index out of bounds: an access falls outside `local`",
                         "25 uncaught exception"};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    write_test(shell, fmt::format("{} 100", i));
    const Reply reply = shell.judge("./p", "내 풀이.cpp", faults, {"--explain-time", "60s"});
    EXPECT_THAT(crash_in(reply), testing::StartsWith("내 풀이.cpp:" + expected[i])) << reply;
  }
}

TEST(Crash, IsNotSeenInDeepRecursionThatFitsTheStack) {
  Shell shell;
  shell.explains = true;
  const std::string source = R"(volatile int spin = 1;
int deep(int n) { volatile char frame[1000]; frame[0] = 1; return n ? deep(n - 1) + frame[0] : 0; }
int main() { deep(100000); while (spin) {} })";
  const Reply reply =
      shell.judge("maze", "deep.cpp", source, {"--time-limit", "300ms", "--explain-time", "60s"});
  EXPECT_EQ(reply["/counterexample/verdict"], "TLE") << reply;
  EXPECT_EQ(reply["/crash"], "(absent)");
}

TEST(Crash, OfALoopThatWritesBelowALocalArrayIsItsIndex) {
  Shell shell;
  shell.explains = true;
  write_test(shell, "5");
  const Reply reply = shell.judge("./p", "a.c", R"(#include <stdio.h>
int main(void) { volatile int a[10]; int n; scanf("%d", &n);
  for (int i = n; i < 10; i--) a[i] = i;
})",
                                  {"--explain-time", "60s"});
  EXPECT_THAT(crash_in(reply), HasSubstr(":3 index out of bounds: index -1 is outside `a`"));
  EXPECT_THAT(reply["/tests/0/message"], testing::StartsWith("invalid memory access"));
}

TEST(Crash, NamesNoOtherArrayThanTheOneAtFault) {
  Shell shell;
  shell.explains = true;
  const std::string source = R"(#include <stdio.h>
#define MAX(x, y) ((x) > (y) ? (x) : (y))
int a[3], b[50];
int main(void) { int k; scanf("%d", &k);
  if (k == 0) b[k] = a[k + 3];
  if (k == 1) b[k] = MAX(a[k + 2], 1);
})";
  for (const char* name : {"a.c", "a.cpp"}) {
    write_test(shell, "0");
    EXPECT_THAT(crash_in(shell.judge("./p", name, source, {"--explain-time", "60s"})),
                HasSubstr(":5 index out of bounds: index 3 is outside `a`"));
    write_test(shell, "1");
    EXPECT_THAT(crash_in(shell.judge("./p", name, source, {"--explain-time", "60s"})),
                testing::AllOf(HasSubstr(":6 index out"), Not(HasSubstr("`b`"))));
  }
}

TEST(Crash, OfARuntimeIsItsExceptionAtTheInnermostOwnLine) {
  Shell shell;
  shell.explains = true;
  write_test(shell, "x");
  const auto crash = [&](const char* name, const char* source) {
    return crash_in(shell.judge("./p", name, source));
  };
  EXPECT_THAT(crash("a b.py", "import json\ndef f():\n  json.loads('')\nf()"),
              testing::StartsWith("a b.py:3 json.decoder.JSONDecodeError"));
  EXPECT_THAT(
      crash("My.java",
            "public class Main { static void f() {\n Integer.parseInt(\"x\"); }\n"
            "public static void main(String[] a) { f(); } }"),
      testing::StartsWith("My.java:2 NumberFormatException: NumberFormatException: For input"));
  EXPECT_THAT(crash("a.js", "function f() {\n  JSON.parse('x');\n}\nf();"),
              testing::StartsWith("a.js:2 SyntaxError"));
  EXPECT_THAT(crash("a.mjs", "\n[][0].x;"), testing::StartsWith("a.mjs:2 TypeError"));
  EXPECT_THAT(crash("a.js", "\n\nthrow 'no';"), testing::StartsWith("a.js:3 no"));
}

class CrashInSetting : public InSetting {};

TEST_P(CrashInSetting, IsTracedInEveryMode) {
  shell.explains = true;
  write_test(shell, "3");
  const Reply reply =
      grader({"judge", "./p", "--explain-time", "60s",
              shell.write("a.c",
                          "#include <stdio.h>\nint main(void) { int n, *p = __builtin_malloc(12);\n"
                          "scanf(\"%d\", &n);\nreturn printf(\"%d\", p[n]) < 0; }")});
  EXPECT_THAT(crash_in(reply), testing::StartsWith("a.c:4 index out of bounds")) << reply;
}

INSTANTIATE_TEST_SUITE_P(All, CrashInSetting, testing::ValuesIn(settings()), name_of);

TEST(CompileError, GetsItsUsualCause) {
  const Shell shell;
  write_test(shell, "1");
  const std::string java = "class Main { public static void main(String[] a) { ";
  const std::vector<std::array<std::string, 3>> cases{
      {"a.c", "```c\nint main() {}\n```", "``` marks"},
      {"a.c", "int main() {\u00a0}", "looks like a space"},
      {"a.c", "#include <iostream>\nint main() {}", "This is C++"},
      {"a.c", "int f() { return 0; }", "no main"},
      {"a.c", "int main() { int x = 1\n return x; }", "a.c:1: a semicolon"},
      {"a.c", "int main() {\nint x\nx = 1; }", "a.c:2: a semicolon is missing after `x`"},
      {"a.cpp", "struct A {}\nint main() {}", "a.cpp:1: a semicolon"},
      {"A.java", java + "\nint x = 1\n} }", "A.java:2: a semicolon"},
      {"a.c", "int main() { bool b; }", "add `#include <stdbool.h>`"},
      {"a.cpp", "#include <algorithm>\nusing namespace std;\nint count;\nint main() { count = 1; }",
       "Rename it"},
      {"a.cpp", "void main() {}", "write `int main`"},
      {"a.c", "int main() { char s[9]; itoa(1, s, 10); }", "`snprintf`"},
      {"a.py", "```python\nprint(1)\n```", "``` marks"},
      {"a.cpp", "int main() { std::vector<int> v; }", "#include is missing"},
      {"a.cpp", "#include <utility>\nint main() { pair<int, int> p; }", "using namespace"},
      {"a.cpp", "#include <cmath>\nint y1;\nint main() {}", "already taken"},
      {"a.cpp", "#include <cstdio>\nint main() { char s[9]; gets(s); }", "fgets"},
      {"a.cpp", "#include <algorithm>\nint main() { std::max(0, 1LL); }", "one type"},
      {"A.java", java + "Scanner s; } }", "not imported"},
      {"A.java", java + "System.in.read(); } }", "throws IOException"},
      {"A.java", java + "f(); } void f() {} }", "declared static"},
      {"a.py", "print 1", "Python 2"},
      {"a.py", "if 1:\n\tx = 1\n        y = 2", "indentation"},
      {"a.py", "return", "sys.exit"},
      {"a.js", "function f() {", "never closed"}};
  for (const auto& [name, source, advice] : cases) {
    const Reply reply = shell.judge("./p", name, source);
    EXPECT_THAT(reply["/notes/0"], HasSubstr(advice)) << reply["/compile_output"];
  }
}

}  // namespace
}  // namespace grader::e2e
