// A note is shown only if it is true of the program, and shrinking keeps the kind of failure.

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;

/// Its problem `p` adds two numbers, and the plain folder `t` has the tests that `add_test` writes.
class Notes : public testing::Test {
 protected:
  Notes() {
    shell.explains = true;
    shell.write("p/sum.c", c_program(R"(printf("%d\n", a + b);)"));
    shell.write("p/problem.yaml",
                "reference: sum.c\ncompare: exact\ninput: [line: {a: 0..100, b: 0..100}]\n");
    shell.write("p/samples/1.in", "5 2\n");
    shell.write("p/samples/1.ans", "7\n");
  }

  static std::string c_program(const std::string& body, const std::string& above = "") {
    return "#include <stdio.h>\n" + above +
           "\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b);\n" + body + "\n}\n";
  }

  void add_test(const std::string& input, const std::string& answer) {
    shell.write(fmt::format("t/{}.in", ++tests), input + "\n");
    shell.write(fmt::format("t/{}.out", tests), answer + "\n");
  }

  Reply judged(const char* problem, const char* name, const std::string& source,
               const char* reveal = "everything") const {
    return shell.judge(problem, name, source, {"--explain-time", "120s", "--reveal", reveal});
  }

  Reply in_c(const std::string& body, const char* reveal = "everything") const {
    return judged("./p", "a.c", c_program(body), reveal);
  }

  std::string in_python(const std::string& source) const {
    return judged("./t", "a.py", source)["/notes"];
  }

  Shell shell;
  int tests = 0;
};

TEST_F(Notes, AWrongValueStaysOneWhileItShrinks) {
  for (const char* body :
       {R"(printf("%d", a - b);)", R"(printf("Sum: %d\n", a - b);)", R"(printf("%d.0\n", a - b);)",
        R"(printf("sum%d\n", a - b);)", R"(if (a + b) printf("%d\n", a - b);)"}) {
    const Reply reply = in_c(body);
    EXPECT_EQ(reply["/counterexample/input"], "0 1\n") << body;
    EXPECT_EQ(reply["/notes"], "[]") << body;
  }
}

TEST_F(Notes, ASlipOfFormHidesNoWrongValue) {
  const Reply on_sample = in_c(R"(printf("%d", a == 0 ? b + 1 : a + b);)");
  EXPECT_EQ(on_sample["/counterexample/actual"], "1");
  EXPECT_EQ(on_sample["/notes"], "[]");
  shell.write("q/sort.c", c_program(R"(printf("%d %d\n", a < b ? a : b, a < b ? b : a);)"));
  shell.write("q/problem.yaml",
              "reference: sort.c\ncompare: exact\ninput: [line: {a: 0..9, b: 0..9}]\n");
  shell.write("q/samples/1.in", "2 5\n");
  shell.write("q/samples/1.ans", "2 5\n");
  EXPECT_EQ(judged("./q", "a.c", c_program(R"(printf("%d %d", a, b);)"))["/counterexample/input"],
            "1 0\n");
  const Reply hidden =
      in_c(R"(printf(a == 5 ? "%d\n" : "%d", a > 5 ? 0 : a + b);)", "counterexample");
  EXPECT_EQ(hidden["/counterexample/actual"], "0");
  EXPECT_NE(hidden["/counterexample/expected"], "0\n");
  EXPECT_EQ(hidden["/notes"], "[]");
}

TEST_F(Notes, ACrashStaysTheSameCrash) {
  EXPECT_EQ(judged("./p", "a.py",
                   "a, b = map(int, input().split())\nprint([a + b][a // b])")["/crash/kind"],
            "IndexError");
  EXPECT_EQ(in_c("volatile int* none = 0; printf(\"%d\\n\", a / b); *none = 1;")["/crash/kind"],
            "null pointer");
}

TEST_F(Notes, ANearMissHoldsOnEveryTest) {
  EXPECT_THAT(in_c(R"(printf("%d \n", a + b);)")["/notes"], HasSubstr("only in spaces"));
  add_test("1", "YES");
  add_test("2", "NO");
  EXPECT_THAT(in_python("print('Yes' if input() == '1' else 'No')"),
              AllOf(HasSubstr("only in upper and lower case"), HasSubstr("Checked on 2 inputs")));
  EXPECT_EQ(in_python("print('Yes')"), "[]");
}

TEST_F(Notes, ANearMissIsTriedOnNoHiddenTest) {
  EXPECT_THAT(in_c(R"(printf("%d", a == 5 ? 7 : 0);)", "samples")["/notes"],
              HasSubstr("Checked on 1 input, and on no hidden test"));
}

TEST_F(Notes, WhatAHiddenTestMayWantIsNotCalledADebugLine) {
  shell.write("q/problem.yaml", "reveal: samples\n");
  shell.write("q/samples/1.in", "1\n");
  shell.write("q/samples/1.ans", "1\n");
  shell.write("q/tests/2.in", "0\n");
  shell.write("q/tests/2.ans", "Not found\n");
  EXPECT_THAT(judged("./q", "a.py", "if input() == '1': print(1)\nprint('Not found')")["/notes"],
              AllOf(HasSubstr("more than the answer"), testing::Not(HasSubstr("debug"))));
}

TEST_F(Notes, APromptIsBlamedIfRemovingItPasses) {
  EXPECT_THAT(in_c(R"(printf("Two numbers: "); printf("%d\n", a + b);)")["/notes"],
              HasSubstr("`Two numbers:` (a.c:4). Remove"));
  EXPECT_THAT(in_c("printf(\"a is %d\\n\", a);\nprintf(\"Sum = %d\\n\", a + b);")["/notes"],
              HasSubstr("`Sum =` (a.c:5), `a is` (a.c:4). Remove"));
  add_test("1", "YES");
  EXPECT_THAT(in_python("input('n? ')\nprint('YES')"), HasSubstr("`n?` (a.py:1). Remove"));
  add_test("2", "NO");
  EXPECT_EQ(in_python("input('n? ')\nprint('YES')"), "[]");
  EXPECT_THAT(in_python("if input() == '1': print('YES')\nprint('NO')"), Not(HasSubstr("Remove")));
}

TEST_F(Notes, RepeatedValuesAreNoDebugLines) {
  add_test("a a", "a");
  EXPECT_THAT(in_python("print('\\n'.join(input().split()))"),
              AllOf(HasSubstr("more than the answer"), Not(HasSubstr("Remove"))));
}

TEST_F(Notes, TheExitCodeIsBlamedIfItIsTheOnlyFault) {
  EXPECT_THAT(in_c(R"(printf("%d\n", a + b); return 1;)")["/notes"], HasSubstr("exit code 0"));
  EXPECT_EQ(in_c(R"(printf("%d\n", a - b); return 1;)")["/notes"], "[]");
  add_test("1", "1");
  EXPECT_THAT(in_python("while True: print(input())"),
              AllOf(HasSubstr("crashes after that"), Not(HasSubstr("exit code"))));
}

TEST_F(Notes, TheRecursionLimitIsBlamedIfRaisingItHelps) {
  add_test("5000", "5000");
  EXPECT_THAT(in_python("def f(n): return n and f(n - 1) + 1\nprint(f(int(input())))"),
              HasSubstr("setrecursionlimit"));
  EXPECT_THAT(in_python("def f(n): return f(n - 1) + 1\nprint(f(int(input())))"),
              AllOf(HasSubstr("base case"), Not(HasSubstr("setrecursionlimit"))));
}

TEST_F(Notes, AMissingReturnIsBlamedIfItsValueIsUsed) {
  add_test("5 2", "-77");
  const std::string function = "int f(int a) { if (a > 9) return a; }";
  EXPECT_THAT(judged("./t", "a.c", c_program(R"(printf("%d", f(a));)", function))["/notes"],
              HasSubstr("a.c:2: this function ends without returning"));
  EXPECT_EQ(judged("./t", "a.c", c_program(R"(f(a); puts("1");)", function))["/notes"], "[]");
}

TEST_F(Notes, OnlyAFullStackIsAStackOverflow) {
  add_test("5 2", "7");
  const auto crash = [&](const char* body, const char* above = "") {
    const Reply reply = judged("./t", "a.c", c_program(body, above));
    return reply["/crash/kind"] + " " + reply["/crash/line"];
  };
  EXPECT_EQ(
      crash(
          "char* s = __builtin_frame_address(0);\nfor (int i = 1; i < 99; ++i) put(s + 4096 * i);",
          "__attribute__((no_sanitize_address)) void put(volatile char* p) { *p = *p; }"),
      "invalid memory access 2");
  EXPECT_EQ(crash("return f(a);", "int f(int n) { return n < 0 ? 0 : f(n + 1) % 7 + f(n + 2); }"),
            "stack overflow 2");
  for (const char* body : {"volatile char s[400000000]; s[a] = 1; return s[b] + puts(\"\");",
                           "volatile char s[900000000]; s[a] = 1; return s[b] + puts(\"\");",
                           "volatile char s[a * 180000000]; s[a] = 1; return s[b] + puts(\"\");"}) {
    EXPECT_THAT(crash(body), testing::StartsWith("stack overflow")) << body;
  }
}

TEST_F(Notes, ACompileErrorGetsNoAdviceThatWouldNotMendIt) {
  add_test("1", "1");
  const std::string java = "class Main { public static void main(String[] a) { ";
  const std::vector<std::array<std::string, 3>> cases{
      {"a.c", "int main() { int x = 1, y;\ny = 2 x;\nreturn y; }"},
      {"a.c", "int main() { if (1) {}\nelse (2)\n{} }", "`else if`"},
      {"a.c", "int main() { retrun 0; }", "of `return`"},
      {"a.c", "int main() { int n = 1;\nWhile (n)\nn = 0;\n}", "of `while`"},
      {"a.c", "int main() { int n\nm;\nreturn 0; }"},
      {"a.cpp", "int main()\nint n;\nreturn 0; }"},
      {"A.java", java + "String s = \"a\"\n\"b\"; } }"},
      {"a.c", "int main() { return 0`; }"},
      {"a.c", "int main() { return 0; \\n }"},
      {"a.c", "int itoa(int n) { return n; }\nint main() { return itoa(x); }",
       "`x` is not declared"},
      {"a.cpp", "#include <iostream>\nusing namespace std;\nint main() { stack = 3; }",
       "`stack` is not declared"},
      {"a.cpp", "#include <algorithm>\nint main() { count = 3; }", "`count` is not declared"},
      {"a.cpp", "int f();\nint f;\nint main() {}"},
      {"a.cpp", "#include <cstdio>\nint main() { int n = 1\n\"x\"; }"},
      {"A.java", java + "Scaner s; } }", "no `Scaner`"},
      {"A.java", java + "String.length(); } }"},
      {"a.py", "print(2 × 3)"}};
  for (const auto& [name, source, true_cause] : cases) {
    const Reply reply = shell.judge("./t", name, source);
    EXPECT_EQ(reply.verdict(), "CE") << source;
    EXPECT_EQ(reply[true_cause.empty() ? "/notes/0" : "/notes/1"], "(absent)")
        << source << reply["/compile_output"];
    EXPECT_THAT(reply["/notes"], HasSubstr(true_cause)) << source;
  }
}

}  // namespace
}  // namespace grader::e2e
