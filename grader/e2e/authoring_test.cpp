// init, new, show, validate, generate and strengthen, and the examples that the manual quotes.

#include <regex>

#include "e2e/course.hpp"

namespace grader::e2e {
namespace {

TEST(NewCourse, EveryKindPassesVerifyAsItStands) {
  const Shell shell(true);
  ASSERT_EQ(shell.grader({"init", "."}).status, 0);
  for (const char* kind : {"standard", "function", "checker", "interactive"}) {
    ASSERT_EQ(shell.grader({"new", kind, "--kind", kind}).status, 0);
    EXPECT_EQ(shell.grader({"show", kind, "--format", "json"})["/kind"], kind);
  }
  const Reply reply =
      shell.grader(full_run() ? Strings{"verify"} : Strings{"verify", "standard", "interactive"});
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_THAT(reply.out, HasSubstr(full_run() ? "4 of 4 passed" : "2 of 2 passed"));
  EXPECT_THAT(reply.out, Not(HasSubstr("  ! ")));
}

TEST(NewCourse, EveryFrameworkPassesVerifyAsItStands) {
  if (!full_run()) GTEST_SKIP() << "slow: run scripts/test --full";
  const Shell shell(true);
  ASSERT_EQ(shell.grader({"init", "."}).status, 0);
  for (const char* kind : {"pytest", "junit", "catch2", "googletest", "student-tests"})
    ASSERT_EQ(shell.grader({"new", kind, "--kind", kind}).status, 0);
  const Reply reply = shell.grader({"verify"});
  EXPECT_THAT(reply.out, HasSubstr("5 of 5 passed")) << reply;
}

TEST(Examples, PassVerify) {
  if (!full_run()) GTEST_SKIP() << "slow: run scripts/test --full";
  const Reply reply = Shell().grader({"verify", "--set", GRADER_SOURCE_DIR "/examples"});
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_THAT(reply.out, Not(HasSubstr("  ! ")));
}

// A block of code under a link to a file is an excerpt of it, and that file is run by the tests
// above.
TEST(Examples, AreQuotedExactlyInTheManual) {
  const fs::path docs = GRADER_SOURCE_DIR "/docs";
  const std::regex opening(R"(\]\((\.\./[^)]+)\):\n\n```[a-z]*\n)");
  int quoted = 0;
  for (const fs::path& page : list_folder(docs)) {
    if (page.extension() != ".md") continue;
    const std::string text = open_file(page).text();
    for (std::sregex_iterator match(text.begin(), text.end(), opening), end; match != end;
         ++match, ++quoted) {
      const std::string rest = match->suffix();
      EXPECT_THAT(open_file(docs / match->str(1)).text(),
                  HasSubstr(rest.substr(0, rest.find("```"))))
          << page;
    }
  }
  EXPECT_GE(quoted, 6);
}

TEST_F(Course, NothingIsOverwritten) {
  shell.write("config.yaml", "# mine\n");
  EXPECT_EQ(shell.grader({"init", "."}).status, 0);
  EXPECT_EQ(read("config.yaml"), "# mine\n");
  EXPECT_EQ(shell.grader({"new", "p"}).status, 2);
  shell.write("reference/q.cpp", "mine");
  EXPECT_THAT(shell.grader({"new", "q"}).err, HasSubstr("q.cpp exists"));
  EXPECT_FALSE(is_folder(shell.folder() / "problems/q"));
  for (const char* id : {"../up", "a b", ".hidden", "a/b"})
    EXPECT_EQ(shell.grader({"new", id}).status, 2) << id;
}

TEST_F(Course, TheStatementGetsItsConstraints) {
  EXPECT_EQ(shell.grader({"show", "p", "--format", "json"})["/statement"],
            "Print the larger.\n\n## Constraints\n\n- 1 ≤ a ≤ 1,000\n- 1 ≤ b ≤ 1,000\n");
  shell.write("problems/p/statement.ko.md", "## 제한\n\n- 그 밖에\n\n## 끝\n");
  EXPECT_EQ(shell.grader({"show", "p", "--format", "json", "--locale", "ko"})["/statement"],
            "## 제한\n\n- 1 ≤ a ≤ 1,000\n- 1 ≤ b ≤ 1,000\n- 그 밖에\n\n## 끝\n");
  describe("subtasks: [{name: low, points: 30, where: {b: ..9}}, {points: 70, needs: low}]\n");
  shell.write("problems/p/statement.en.md", "A\n{{constraints}}\nB\n");
  EXPECT_EQ(shell.grader({"show", "p", "--format", "json"})["/statement"],
            "A\n- 1 ≤ a ≤ 1,000\n- 1 ≤ b ≤ 1,000\nB\n\n## Subtasks\n\n- low (30 points): 1 ≤ b ≤ "
            "9\n- 2 (70 points): needs low\n");
}

TEST_F(Course, ValidateNamesLineAndColumn) {
  for (const std::string& saved : Strings{"3 4\n",
                                          "3 4",
                                          "3 4\r\n",
                                          "\xef\xbb\xbf"
                                          "3 4\n",
                                          {"\xff\xfe"
                                           "3\0 \0"
                                           "4\0\r\0\n\0",
                                           12}}) {
    EXPECT_EQ(shell.grader({"validate", "p"}, saved).status, 0) << saved;
  }
  const Reply reply =
      shell.grader({"validate", "p", shell.write("x.in", "3 0\n"), "--format", "json"});
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply["/inputs/0/column"], "3");
  EXPECT_THAT(reply["/inputs/0/message"], HasSubstr("problem.yaml:3"));
}

TEST_F(Course, GenerateWritesTestsThatCanBeJudged) {
  const Strings command{"generate", "p", "--out", "out", "--format", "json"};
  ASSERT_EQ(shell.grader(command).status, 0);
  EXPECT_EQ(read("out/secret-01-smallest.in"), "1 1\n");
  EXPECT_EQ(shell.judge("./out", "a.py", solution).verdict(), "AC");
  EXPECT_EQ(shell.grader(command)["/created"], "[]");

  shell.write("out/secret-02-smallest-2.ans", "mine");
  fs::remove(shell.folder() / "out/sample-1.in");
  EXPECT_EQ(shell.grader(command).status, 2);
  EXPECT_EQ(read("out/secret-02-smallest-2.ans"), "mine");
  EXPECT_FALSE(is_file(shell.folder() / "out/sample-1.in"));
  EXPECT_EQ(shell.grader({"generate", "p", "--out", "out", "--force"}).status, 0);
  EXPECT_EQ(read("out/secret-02-smallest-2.ans"), "1000\n");
}

class Strengthen : public Course {
 protected:
  Strengthen() {
    shell.write("problems/p/problem.yaml",
                "reference: s.c\ninput: [line: {a: 1..9, b: 1..9}]\ntests: []\n");
    shell.write("reference/s.c", R"(#include <stdio.h>
char a, b;
void main(void) {
  scanf("%hhd %hhd", &a, &b);
  if (a > b) b = a;
  printf("%d\n", b); fflush(stdout); __builtin_exit(0);
})");
  }

  Reply strengthen(Strings flags = {}) const {
    flags.insert(flags.begin(), {"strengthen", "p", "--format", "json"});
    return shell.grader(flags);
  }
};

TEST_F(Strengthen, AddsTheTestsThatAreMissing) {
  shell.write("problems/p/tests/mutant-1.in", "3 4\n");
  const Reply dry = strengthen();
  ASSERT_EQ(dry.status, 0) << dry;
  EXPECT_LT(std::stoi(dry["/killed_before"]), std::stoi(dry["/killed_after"]));
  EXPECT_EQ(list_names(shell.folder() / "problems/p/tests").size(), 1);

  const Reply written = strengthen({"--write"});
  EXPECT_THAT(written["/new_tests/0/file"], testing::EndsWith("tests/mutant-2.in"));
  EXPECT_EQ(read("problems/p/tests/mutant-1.in"), "3 4\n");
  const Reply after = strengthen();
  EXPECT_EQ(after["/killed_before"], written["/killed_after"]);
  EXPECT_EQ(after["/new_tests"], "[]");
  EXPECT_THAT(after["/survivors"], HasSubstr("if (a >= b) b = a;"));
}

TEST_F(Strengthen, ReportsAnAcceptedSolutionThatIsWrong) {
  shell.write("problems/p/submissions/accepted/a.py",
              "a, b = map(int, input().split())\nprint(b if a < 99 else a)\n");
  const Reply reply = strengthen();
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply["/faults/0"], HasSubstr("accepted/a.py gets WA on a valid input"));
  EXPECT_EQ(strengthen().status, 1);
}

}  // namespace
}  // namespace grader::e2e
