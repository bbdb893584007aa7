// Provided code, arguments and files, libraries, and a checker's points.

#include "e2e/provided.hpp"
#include "support/base/files.hpp"

namespace grader::e2e {
namespace {

TEST_F(Provided, TakesAFileUnderAnyNameAndSaysWhatIsMissing) {
  twice_in_c();
  const Reply renamed = judge("kim_twice-1.c", right);
  EXPECT_EQ(renamed.verdict(), "AC") << renamed;
  EXPECT_THAT(renamed["/notes"], HasSubstr("kim_twice-1.c was taken as twice.c"));
  EXPECT_THAT(judge("main.c", right)["/notes"], HasSubstr("twice.c was not handed in"));
  EXPECT_THAT(judge_folder({{"notes.txt", "x"}})["/notes"], HasSubstr("was not handed in"));
  EXPECT_THAT(judge("twice.c", "int twise(int n) { return 2 * n; }")["/notes/0"],
              HasSubstr("uses `twice`, which yours does not define"));
  EXPECT_THAT(judge("twice.c", right + "int main(void) {}")["/notes/0"],
              HasSubstr("Remove `main` from twice.c"));
  const Reply own_slip = judge("twice.c", "int twice(int n) { return dubble(n); }");
  EXPECT_EQ(own_slip.verdict(), "CE");
  EXPECT_THAT(own_slip["/notes"], Not(HasSubstr("own code")));
}

TEST_F(Provided, FilesCannotBeReplaced) {
  const std::string driver = "#include <stdio.h>\nint main(void) { puts(\"42\"); }\n";
  const std::string wrong = "#include \"twice.h\"\nint twice(int n) { return 0; }\n";
  twice_in_c("", "'*.c', '*.h'");
  EXPECT_EQ(judge_folder({{"twice.c", wrong}, {"MAIN.c", driver}, {"twice.h", "#error"}}).verdict(),
            "WA");
  problem("provided: [main.c, twice.h]\n");
  const Reply reply =
      judge_folder({{"src/twice.c", wrong}, {"src/twice.h", "#error"}, {"Main.c", driver}});
  EXPECT_EQ(reply.verdict(), "WA") << reply;
  EXPECT_THAT(reply["/notes"], HasSubstr("yours was not used"));
  EXPECT_THAT(judge("main.c", driver)["/notes/0"], HasSubstr("under another name"));
  EXPECT_THAT(judge("a.py", "print(42)")["/notes/0"], HasSubstr("is in C, so yours must be"));
}

TEST_F(Provided, ADriverMayIncludeTheStudentsSource) {
  one_test("submit: [twice.c]\nprovided: [run.c]\n",
           {{"run.c",
             "#include <stdio.h>\n#include \"twice.c\"\nint main(void) { printf(\"%d\", "
             "twice(21)); }"}});
  EXPECT_EQ(judge("twice.c", "int twice(int n) { return 2 * n; }").verdict(), "AC");
  EXPECT_THAT(shell.grader({"export", "p", "--to", "icpc"}).err,
              HasSubstr("run.c, which includes"));
}

TEST_F(Provided, ACrashInProvidedCodeNamesTheStudentsLine) {
  twice_in_c();
  shell.explains = true;
  const Reply reply =
      judge("mine.c", "#include \"twice.h\"\nint twice(int n) {\n  return item(0, n);\n}\n");
  EXPECT_EQ(reply["/crash/file"], "mine.c") << reply;
  EXPECT_EQ(reply["/crash/line"], "3");
}

TEST_F(Provided, AFixIsForTheFileAsItWasNamed) {
  ONLY_IN_FULL_RUN();
  const auto expect_fix = [&](const std::string& name, const std::string& source) {
    const Reply reply = judge(name, source, {"--hints", "fix"});
    EXPECT_EQ(reply["/suspects/0/file"], name) << reply;
    EXPECT_EQ(shell.run({"/usr/bin/patch", "-p1"}, reply["/fix/diff"]).status, 0) << reply;
    EXPECT_EQ(shell.grader({"judge", "p", name}).status, 0) << name;
  };
  twice_in_c();
  expect_fix("mine.c", "int twice(int n) {\n  return n - n;\n}\n");
  const std::string rest = "input: [line: {n: 1..99}]\ntests: []\n";
  problem("submit: [twice.py]\nprovided: [drive.py]\nreference: right.py\n" + rest,
          {{"drive.py", "from twice import twice\nprint(twice(int(input())))\n"},
           {"right.py", "def twice(n):\n    return 2 * n\n"}});
  expect_fix("mine.py", "def twice(n):\n    return n - n\n");
  problem("submit: [twice.js]\nprovided: [drive.js]\nreference: right.js\n" + rest,
          {{"drive.js",
            "console.log(require('./twice').twice(+require('fs').readFileSync(0, 'utf8')));\n"},
           {"right.js", "exports.twice = (n) => 2 * n;\n"}});
  expect_fix("mine.js", "exports.twice = function (n) {\n  return n - n;\n};\n");
}

TEST_F(Provided, APythonDriverNeedNotBeNamedMain) {
  one_test("submit: [twice.py]\nprovided: [helper.py, run_it.py, factor.txt]\n",
           {{"helper.py", "def factor():\n    return int(open('factor.txt').read())\n"},
            {"run_it.py", "from twice import twice\nprint(twice(int(input())))\n"},
            {"factor.txt", "2\n"}});
  for (const std::string& mode : modes()) {
    const Reply reply =
        judge("twice.py", "import helper\ndef twice(n):\n    return n * helper.factor()\n",
              {"--sandbox", mode});
    EXPECT_EQ(reply.verdict(), "AC") << reply;
  }
  const Reply lacking = judge("twice.py", "if __name__ == '__main__':\n    print(42)\n");
  EXPECT_EQ(lacking.verdict(), "RTE");
  EXPECT_THAT(lacking["/notes/0"], HasSubstr("uses `twice`"));
  // With only a library provided, the student's file starts.
  problem("submit: [twice.py]\nprovided: [helper.py, factor.txt]\n");
  EXPECT_EQ(judge("twice.py", "import helper\nprint(21 * helper.factor())\n").verdict(), "AC");
}

TEST_F(Provided, JavaAndCpp) {
  ONLY_IN_FULL_RUN();
  one_test("submit: [Twice.java]\nprovided: [Driver.java, Doubler.java]\n",
           {{"Doubler.java", "interface Doubler { int apply(int n); }\n"},
            {"Driver.java",
             "public class Driver { public static void main(String[] a) {\nDoubler d = new "
             "Twice(); System.out.println(d.apply(21)); } }\n"}});
  const std::string start = "class Twice implements Doubler {\n";
  const Reply good =
      judge("Twice.java", start + "public int apply(int n) { return 2 * n; } }", {"--strict"});
  EXPECT_EQ(good.verdict(), "AC") << good;
  EXPECT_THAT(judge("Twice.java", start + "}")["/notes/0"], HasSubstr("uses `apply`"));
  shell.explains = true;
  const Reply own_main =
      judge("Twice.java", start +
                              "public int apply(int n) { return n / 0; } }\nclass Main { public "
                              "static void main(String[] a) { System.out.println(42); } }");
  EXPECT_EQ(own_main.verdict(), "RTE") << own_main;
  EXPECT_EQ(own_main["/crash/file"], "Twice.java");
  shell.explains = false;

  problem("submit: [twice.hpp]\nprovided: [main.cpp]\n",
          {{"main.cpp",
            "#include <cstdio>\n#include \"twice.hpp\"\nint main() { std::printf(\"%d\", "
            "twice(21)); }"}});
  EXPECT_EQ(judge("twice.hpp", "template <class T> T twice(T n) { return n + n; }").verdict(),
            "AC");
  EXPECT_THAT(judge("twice.hpp", "int other;")["/notes/0"], HasSubstr("uses `twice`"));
}

TEST_F(Provided, TheOtherCommandsUseIt) {
  twice_in_c("tests: []\n");
  shell.write("problems/p/starter/twice.c", "// start\n");
  shell.write("mine/twice.c", right);
  EXPECT_THAT(shell.grader({"show", "p"}).out,
              HasSubstr("Hand in: twice.c\nProvided: main.c, twice.h"));
  const Reply files = shell.grader({"show", "p", "--files", "mine", "--format", "json"});
  EXPECT_EQ(files["/created"], R"(["main.c","twice.h"])");
  EXPECT_EQ(shell.grader({"run", "mine", "--problem", "p"}, "4\n").out, "8\n");
  const Reply exported = shell.grader({"export", "p", "--to", "icpc", "--out", "package"});
  ASSERT_EQ(exported.status, 0) << exported;
  EXPECT_TRUE(is_file(shell.folder() / "package/include/c/twice.h"));
  EXPECT_EQ(shell.judge("./package", "any.c", right).verdict(), "AC");
}

TEST_F(Provided, StressAndStrengthenKeepToTheStudentsFile) {
  ONLY_IN_FULL_RUN();
  twice_in_c("tests: []\n");
  shell.write("rare.c", "int twice(int n) { return n == 1 ? 0 : 2 * n; }\n");
  const Reply stress =
      shell.grader({"stress", "p", "rare.c", "--brute", shell.write("slow.c", right)});
  EXPECT_EQ(stress.status, 1) << stress;
  EXPECT_THAT(stress.out, HasSubstr("grader run rare.c --problem p"));
  shell.write("problems/p/right.c",
              "int twice(int n) {\n  if (n > 200) return 0;\n  return n + n;\n}\n");
  const Reply reply = shell.grader({"strengthen", "p", "--format", "json", "--time", "5s"});
  EXPECT_THAT(reply["/survivors"], HasSubstr("n > 200")) << reply;
  EXPECT_THAT(reply["/survivors"], Not(HasSubstr("items")));
}

constexpr const char* copier = R"(#include <stdio.h>
#include <unistd.h>
int main(int count, char** words) {
  char text[99] = "";
  fgets(text, sizeof text, fopen(words[1], "r"));
  printf("%s\n", words[2]);
  WRITE;
})";

std::string copier_that(const std::string& writes) {
  return replace_all(copier, "WRITE", writes);
}

TEST_F(Provided, TestsHaveArgumentsAndFiles) {
  const std::string copies = copier_that(R"(fputs(text, fopen("out.txt", "w")))");
  problem(
      "reference: right.c\nwrites: [out.txt]\nreveal: samples\ntests:\n"
      "- {name: a, arguments: [in.txt, hush-one], files: {in.txt: data/a.txt}}\n"
      "- {name: b, arguments: in.txt hush-two, files: {in.txt: data/a.txt}}\n",
      {{"right.c", copies},
       {"data/a.txt", "hush-text\n"},
       {"samples/1.args", "in.txt 'two  words'\r\n"},
       {"samples/1.files/in.txt", "==> out.txt <==\n"},
       {"samples/1.writes/out.txt", "==> out.txt <==\r\n"},
       {"samples/1.ans", "two  words\n"}});
  for (const std::string& mode : modes()) {
    const Reply good = judge("a.c", copies, {"--sandbox", mode});
    EXPECT_EQ(good.verdict(), "AC") << good;
  }
  for (const char* instead :
       {R"(symlink("in.txt", "out.txt"))", R"(printf("\n==> out.txt <==\n%s", text))"}) {
    const Reply reply = judge("a.c", copier_that(instead));
    EXPECT_EQ(reply["/tests/0/message"], "the program did not write the file out.txt") << reply;
    EXPECT_THAT(reply["/notes"], HasSubstr("in.txt 'two  words'"));
  }
  EXPECT_THAT(
      judge("a.c", copier_that(R"(fputs("no", fopen("out.txt", "w")))"))["/tests/0/message"],
      HasSubstr("in the file out.txt: "));
  EXPECT_EQ(
      judge("a.c", copier_that(R"(ftruncate(fileno(fopen("out.txt", "w")), 40 << 20))")).verdict(),
      "OLE");

  shell.explains = true;
  const Reply hidden =
      judge("a.c", copier_that(R"(fputs(*text == 'h' ? words[2] : text, fopen("out.txt", "w")))"),
            {"--reveal", "counterexample"});
  EXPECT_EQ(hidden.verdict(), "WA");
  EXPECT_THAT(hidden.out, Not(HasSubstr("hush")));
  EXPECT_EQ(shell.grader({"run", shell.write("b.c", copies), "--problem", "p"}).out.substr(0, 11),
            "two  words\n");
  ASSERT_EQ(shell.grader({"generate", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(open_file(shell.folder() / "out/secret-2-b.ans").text(), "hush-two\n");
  EXPECT_EQ(open_file(shell.folder() / "out/secret-2-b.writes/out.txt").text(), "hush-text\n");
  problem(
      "reference: right.c\nwrites: [typo.txt]\ntests: [{name: a, arguments: [in.txt, x], files: "
      "{in.txt: data/a.txt}}]\n");
  EXPECT_THAT(judge("a.c", copies)["/notes"], HasSubstr("wrote no file typo.txt"));
}

TEST_F(Provided, BadKeysAreRefusedByName) {
  for (const auto& [yaml, cause] :
       std::map<std::string, std::string>{{"build: make\n", "needs a Makefile"},
                                          {"writes: [out.txt]\n", "must write"},
                                          {"writes: [../out]\n", "inside the problem"},
                                          {"arguments: \"'a\"\n", "never closed"},
                                          {"start: x.py\n", "neither under"},
                                          {"leaks: yes\n", "fail"}}) {
    one_test(yaml);
    EXPECT_THAT(shell.grader({"show", "p"}).err, HasSubstr(cause)) << yaml;
  }
}

TEST_F(Provided, Libraries) {
  one_test("libraries: [m]\n");
  EXPECT_THAT(judge("a.js", "console.log(42)")["/notes/0"], HasSubstr("JavaScript"));
  ONLY_IN_FULL_RUN();
  const auto expect_use = [&](const std::string& library, const fs::path& sign,
                              const std::string& name, const std::string& source) {
    problem("libraries: [" + library + "]\n");
    for (const std::string& mode : fs::exists(sign) ? modes() : Strings{}) {
      const Reply reply = judge(name, source, {"--sandbox", mode});
      EXPECT_EQ(reply.verdict(), "AC") << mode << reply;
    }
  };
  expect_use("numpy", "/usr/lib/python3/dist-packages/numpy", "a.py",
             "import numpy as np\nprint(round(np.linalg.det(np.diag([6., 7.]) @ np.eye(2))))\n");
  expect_use("z", "/usr/include/zlib.h", "a.c",
             "#include <stdio.h>\n#include <zlib.h>\nint main(void) { printf(\"%lu\", "
             "compressBound(29)); }");
  expect_use("opentest4j", "/usr/share/java/opentest4j.jar", "Main.java",
             "public class Main { public static void main(String[] a) { "
             "System.out.println(org.opentest4j.ValueWrapper.create(42).getValue()); } }");
}

TEST_F(Provided, ACheckerGivesPoints) {
  // These give as many points as the program prints.
  const std::map<std::string, std::string> files{
      {"icpc.c",
       "#include <stdio.h>\nint main(void) { char w[99]; scanf(\"%s\", w); fputs(w, "
       "fopen(\"out/score.txt\", \"w\")); return 42; }"},
      {"lib.c",
       "#include <stdio.h>\nint main(int n, char** v) { char w[99]; fscanf(fopen(v[2], \"r\"), "
       "\"%s\", w); fprintf(stderr, \"points %s\", w); return 7; }"},
      {"tests/a/1.in", "10"},
      {"tests/a/1.ans", "-"},
      {"tests/a/2.in", "5"},
      {"tests/a/2.ans", "-"},
      {"tests/b/1.in", "2"},
      {"tests/b/1.ans", "-"},
      {"tests/b/2.in", "8"},
      {"tests/b/2.ans", "-"}};
  const auto prints = [&](const std::string& value) {
    return judge("a.c",
                 "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", " +
                     value + "); }");
  };
  for (const std::string checker : {"icpc.c", "lib.c, protocol: testlib"}) {
    const std::string yaml = "checker: {points: 10, program: " + checker + "}\n";
    problem(yaml, files);
    const Reply partial = prints("n");
    EXPECT_EQ(partial.verdict(), "WA") << partial;
    EXPECT_EQ(std::stod(partial["/score"]), 62.5);
    EXPECT_EQ(prints("10").verdict(), "AC");
    EXPECT_EQ(prints("11").verdict(), "JE");
    problem(yaml + "subtasks: [{name: a, points: 40}, {name: b, points: 60, score: mean}]\n");
    EXPECT_EQ(std::stod(prints("n")["/score"]), 40 * 0.5 + 60 * 0.5);
  }
}

TEST_F(Provided, UnitTestProblemsRefuseWhatNeedsAnInput) {
  ASSERT_EQ(shell.grader({"init", "."}).status, 0);
  ASSERT_EQ(shell.grader({"new", "u", "--kind", "pytest"}).status, 0);
  for (const Strings& command : std::vector<Strings>{{"describe", "u"},
                                                     {"validate", "u"},
                                                     {"generate", "u", "--out", "o"},
                                                     {"export", "u", "--to", "icpc"},
                                                     {"run", "reference/u", "--problem", "u"}}) {
    const Reply reply = shell.grader(command);
    EXPECT_EQ(reply.status, 2) << reply;
    EXPECT_THAT(reply.err, HasSubstr("unit tests"));
  }
  EXPECT_EQ(shell.grader({"show", "u", "--files", "mine", "--format", "json"})["/created"],
            R"(["stack.py","test_stack.py"])");
}

TEST_F(Provided, EveryKindPassesVerifyAsItStands) {
  ONLY_IN_FULL_RUN();
  ASSERT_EQ(shell.grader({"init", "."}).status, 0);
  for (const char* kind : {"provided", "make", "files", "points"})
    ASSERT_EQ(shell.grader({"new", kind, "--kind", kind}).status, 0);
  const Reply reply = shell.grader({"verify"});
  EXPECT_THAT(reply.out, HasSubstr("4 of 4 passed")) << reply;
  EXPECT_THAT(reply.out, Not(HasSubstr("  ! ")));
}

}  // namespace
}  // namespace grader::e2e
