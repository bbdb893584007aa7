#include "e2e/course.hpp"

namespace grader::e2e {
namespace {

class HintedClass : public Course {
 protected:
  static std::string swapped(const std::string& name) {
    return fmt::format("{0}, b = map(int, input().split())\nif {0} < b:\n    b = {0}\nprint(b)\n",
                       name);
  }

  HintedClass() {
    describe("tests:\n  - {name: falling, input: \"987 654\\n\"}\n");
    shell.write("class/ann.py", swapped("a"));
  }

  Reply grade(const std::string& rules, Strings flags = {}) const {
    shell.write("hw.yaml", "problems: p\n" + rules);
    flags.insert(flags.begin(), {"grade", "hw.yaml", "class", "--out", "out", "--format", "json"});
    Reply reply = shell.grader(flags);
    EXPECT_EQ(reply.status, 0) << reply;
    return reply;
  }

  static std::string level_in(const std::string& report) {
    if (contains(report, "A change that passes")) return "fix";
    return contains(report, "Where the mistake may be") ? "line" : "none";
  }

  const std::string ann = "/students/0/problems/p/";
  const std::string bob = "/students/1/problems/p/";
};

TEST_F(HintedClass, NothingIsSoughtUnlessSomeoneWouldSeeIt) {
  EXPECT_EQ(grade("")[ann + "hints"], "(absent)");
  EXPECT_EQ(grade("hints: fix", {"--no-explain"})[ann + "hints"], "(absent)");
  EXPECT_EQ(grade("hints: fix", {"--hints", "none"})[ann + "hints"], "(absent)");
  EXPECT_EQ(grade("", {"--explain", "--student", "ann"})[ann + "hints"], "(absent)");
}

TEST_F(HintedClass, StudentsSeeTheirLevelAndOneSearchServesEveryLevel) {
  shell.write("class/bob.py", replace_all(swapped("first"), "\n", "\r\n"));
  const Reply first = grade("", {"--explain"});
  EXPECT_EQ(level_in(read("out/feedback/ann.html")), "none");
  EXPECT_EQ(level_in(read("out/index.html")), "fix");
  EXPECT_THAT(read("out/index.html"),
              testing::ContainsRegex("The same fix</h3>\n[^\n]*>2<[^\n]*>ann<[^\n]*>bob<"));
  EXPECT_THAT(first[bob + "fix/diff"], HasSubstr("\r\n"));
  for (const std::string level : {"line", "fix", "none"}) {
    const Reply again = grade("hints: " + level);
    EXPECT_EQ(again.out, first.out);
    EXPECT_EQ(again.err, "");
    EXPECT_EQ(level_in(read("out/feedback/ann.html")), level);
  }
  grade("hints: fix", {"--hints", "line"});
  EXPECT_EQ(level_in(read("out/feedback/ann.html")), "line");
}

TEST_F(HintedClass, AnAcceptedProgramGetsItsWarningsAndItsFullMark) {
  shell.write("class/bob.c",
              "#include <stdio.h>\nint main(void) {\n  int a, b;\n  scanf(\"%d %d\", &a, &b);\n"
              "  printf(\"%d\\n\", a > b ? a : b);\n  fprintf(stderr, \"%d\", 0.5);\n}\n");
  const Reply reply = grade("");
  EXPECT_EQ(reply[bob + "warnings/0/line"], "6") << reply;
  EXPECT_EQ(reply["/students/1/total"], "100");
  EXPECT_THAT(read("out/feedback/bob.html"), HasSubstr("Warning:</span> bob.c:6"));
}

TEST_F(HintedClass, ARunGoesOnWhereTheTimeRanOut) {
  shell.write("class/bob.py", swapped("first"));
  const Strings brief{"--hints-total", "1ms", "--jobs", "1"};
  const Reply first = grade("hints: line", brief);
  EXPECT_THAT(first["/notes/0"], HasSubstr("ran out with 1 program left"));
  EXPECT_EQ(first.err, "");  // no report of this run is taken for an edited one
  const Reply second = grade("hints: line", brief);
  EXPECT_EQ(second["/notes"], "[]");
  for (const std::string& student : {ann, bob}) {
    EXPECT_NE(second[student + "counterexample"], "(absent)");
    EXPECT_NE(second[student + "suspects"], "(absent)");
  }
}

TEST_F(HintedClass, AnAutograderShowsNoHiddenTest) {
  shell.write("class/ann.py", replace_all(swapped("a"), "a < b", "a < 0"));
  const Reply reply = grade("hints: line", {"--student", "ann", "--report", "gradescope=g.json"});
  EXPECT_EQ(reply[ann + "tests/1/verdict"], "WA");
  EXPECT_EQ(level_in(read("g.json")), "line");
  EXPECT_EQ(reply[ann + "fix"], "(absent)");
  EXPECT_FALSE(contains_any(read("g.json") + reply[ann + "values"], {"987", "654"}));
}

}  // namespace
}  // namespace grader::e2e
