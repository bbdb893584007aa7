// Marks by people, and the shares for whitespace and for subtasks, through `grade`.

#include "e2e/homework.hpp"

namespace grader::e2e {
namespace {

class Rubric : public Homework {
 protected:
  Rubric() {
    shell.write("hw.yaml",
                "problems: [{problem: larger, points: 70}]\ndeadline: 2027-03-04 23:59 +09:00\n"
                "late: {penalty: 10%, per: day}\n"
                "rubric: [{name: '=style <b>', points: 20}, {name: notes, points: 10}]\n");
  }

  Reply grade_with(const std::string& rows, Strings flags = {}) {
    shell.write("marks.csv", "student,problem,score,comment,line,deduction,submitted\n" + rows);
    flags.insert(flags.end(), {"--overrides", "marks.csv"});
    return grade("hw.yaml", "class", flags);
  }
};

TEST_F(Rubric, TheBlankOverridesCanBeFilledIn) {
  shell.write("class/김/larger.py", larger);
  EXPECT_EQ(totals_in(grade("larger", "class")), "김=100");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "김=held");
  const std::string blank = read("out/overrides.csv");
  shell.write("out/overrides.csv", replace_all(blank, ",,20,", ",15,20,"));
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "김=held");
  EXPECT_THAT(read("out/grades.csv"),
              HasSubstr("larger,'=style <b>,rubric: notes,status,late,comment,notes\r\n"
                        "김,김,,70,15,,held,,,Not marked yet: notes."));
  shell.write("out/overrides.csv", replace_all(read("out/overrides.csv"), ",,10,", ",0,10,"));
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "김=85");
}

TEST_F(Rubric, DeductionsAndCommentsReachTheTeamAsText) {
  shell.write("class/ann/larger.py", larger);
  shell.write("roster.csv", "id,team\nann,Red\nbob,Red\ncyd,Red\n");
  const std::string rows =
      "ann,style b,,<i>Name it</i>,larger.py:2,3,\nbob,style b,,<i>Name it</i>,larger.py:2,-3,\n"
      "ann,notes,8,<u>Clear</u>,,,\n";
  const Reply reply = grade_with(rows, {"--roster", "roster.csv"});
  EXPECT_EQ(totals_in(reply), "ann=95 bob=95 cyd=95");
  EXPECT_EQ(reply["/students/2/remarks/0/line"] + reply["/students/2/rubric/notes/points"], "28");
  const std::string pages = read("out/feedback/cyd.html") + read("out/index.html");
  for (const char* text : {"&lt;i&gt;Name it", "&lt;u&gt;Clear", "<pre>print(max(a, b))</pre>"})
    EXPECT_THAT(pages, HasSubstr(text));
  EXPECT_THAT(pages, Not(HasSubstr("style <b>")));
  const Reply uneven =
      grade_with(rows + "bob,notes,2,,,,\nann,,,Here,larger.py:9,,\n", {"--roster", "roster.csv"});
  EXPECT_EQ(totals_in(uneven), "ann=95 bob=89 cyd=held");
  EXPECT_THAT(uneven["/notes"], HasSubstr("larger.py:9, which is not one line"));
}

TEST_F(Rubric, ItWaitsForTheTimeThatCanvasDoesNotTell) {
  shell.write("class/ann_LATE_1_901_larger.py", wrong);
  const std::string rows = "1,style b,20,,,,\n1,notes,10,,,,\n";
  EXPECT_EQ(totals_in(grade_with(rows)), "1=held");
  EXPECT_EQ(totals_in(grade_with(rows + "1,,,,,,2027-03-06 10:00\n")), "1=24");
}

TEST_F(Rubric, WhitespaceAndBestSubtasksRunTheTestsThatTheyNeed) {
  shell.write("problems/pair/problem.yaml",
              "compare: {float: 0.01}\nsubtasks:\n  - {name: low, points: 40}\n"
              "  - {name: high, points: 60}\n");
  for (const auto& [name, number] : {std::pair{"low/a", "1"}, {"low/b", "2"}, {"c", "30"}}) {
    shell.write(fmt::format("problems/pair/tests/{}.in", name), number);
    shell.write(fmt::format("problems/pair/tests/{}.ans", name),
                fmt::format("n: {}.0 7\n", number));
  }
  const auto prints = [](const std::string& expression) {
    return "n = int(input())\nprint(" + expression + ")\n";
  };
  shell.write("class/ann/pair.py", prints("f'n:{n}.001 7'"));
  shell.write("class/bob/pair.py", prints("f'n: {n}.07'"));
  shell.write("class/cyd/pair.py", prints("f'n:{min(n, 2)} 7'"));
  shell.write("class/cyd/pair_v2.py", prints("'n: 30 7'"));
  shell.write("hw.yaml", "problems: pair\nwhitespace: 50%\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "ann=50 bob=0 cyd=60");
  shell.write("hw.yaml", "problems: pair\nwhitespace: 25%\nattempt: best-subtasks\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "ann=25 bob=0 cyd=70");
}

}  // namespace
}  // namespace grader::e2e
