// Which of a student's files counts, and when that cannot be told.

#include "e2e/homework.hpp"

namespace grader::e2e {
namespace {

using Attempts = Homework;

TEST_F(Attempts, TheAssignmentChoosesTheAttempt) {
  for (const auto& [time, expression] : {std::pair{"01-10", "a"},
                                         {"02-10", "max(a, b)"},
                                         {"04-10", "b"},
                                         {"05-10", "max(a, b) * (a > 0)"},
                                         {"09-10", "0"}})
    shell.write(fmt::format("class/HW_ann_attempt_2027-03-{}-00-00_a.py", time),
                printing(expression) + (time[1] == '1' ? "print(0)" : ""));
  for (const auto& [rule, points] :
       {std::pair{"first", "0"}, {"best", "100"}, {"last-on-time", "75"}, {"last", "67.5"}}) {
    shell.write("hw.yaml",
                fmt::format("problems: larger\npartial: tests\ndeadline: 2027-03-04 12:00 +09:00\n"
                            "late: {{penalty: 10%, per: day, until: 2 days}}\nattempt: {}\n",
                            rule));
    EXPECT_EQ(totals_in(grade("hw.yaml", "class")), std::string("ann=") + points) << rule;
  }
}

TEST_F(Attempts, AttemptsWithNoOrderCountOnlyIfTheyAgree) {
  shell.write("class/ann/one.py", larger);
  shell.write("class/ann/two.py", larger + "#");
  shell.write("class/bob/one.py", larger);
  shell.write("class/bob/two.py", wrong);
  const Reply reply = grade("larger", "class");
  EXPECT_EQ(totals_in(reply), "ann=100 bob=held");
  EXPECT_EQ(reply["/unmatched/0/file"], "bob/one.py");
}

TEST_F(Attempts, AScriptCountsThoughAnotherImportsIt) {
  const std::string guarded = "if __name__ == '__main__': print(max(map(int, input().split())))\n";
  const std::string library = "def pick(a, b): return max(a, b)\n";
  shell.write("class/ann/larger.py", guarded);
  shell.write("class/ann/test_larger.py", "import larger");
  shell.write("class/bob/larger.py", library + guarded);
  shell.write("class/bob/total.py", "from larger import pick\n" + total);
  shell.write("class/cyd/larger.py", library);
  shell.write("class/cyd/main.py", "from larger import pick\n" + printing("pick(a, b)"));
  shell.write("class/dan/larger.py", "from math import gcd\n" + larger);
  shell.write("class/dan/gcd.py", total);
  shell.write("hw.yaml", "problems: [larger, {problem: total, names: gcd, points: 1}]\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "ann=100 bob=101 cyd=100 dan=101");
}

TEST_F(Attempts, CanvasNumbersOrderOnlyFilesOfOneName) {
  for (const auto& [name, source] : {std::pair{"ann_1_901_larger.py", larger},
                                     {"ann_1_902_gen.py", wrong},
                                     {"bob_2_903_a.py", larger},
                                     {"bob_2_904_a-1.py", wrong},
                                     {"cyd_3_905_a.py", larger},
                                     {"cyd_3_906_b.py", wrong},
                                     {"dan_4_907_a.py", wrong},
                                     {"dan_4_908_b.py", larger}})
    shell.write(fs::path("class") / name, source);
  EXPECT_EQ(totals_in(grade("larger", "class")), "1=100 2=0 3=held 4=100");
}

TEST_F(Attempts, AFileWithNoNumberIsNotTakenForOlderThanTheFirst) {
  for (const auto& [student, mark] : {std::pair{"ann", "_v1"}, {"bob", "_v2"}, {"cyd", " (1)"}}) {
    shell.write(fmt::format("class/{}/larger.py", student), larger);
    shell.write(fmt::format("class/{}/larger{}.py", student, mark), wrong);
  }
  shell.write("class/dan_larger.py", larger);
  shell.write("class/dan_larger_v2.py", wrong);
  EXPECT_EQ(totals_in(grade("larger", "class")), "ann=held bob=0 cyd=0 dan=0");
}

TEST_F(Attempts, AFileWithAnotherNameIsNotPassedOverUnseen) {
  for (const auto& [student, right, other] : {std::tuple{"ann", "larger_final", "larger_v2"},
                                              {"bob", "larger", "larger_gen_v2"},
                                              {"cyd", "src/main", "larger"},
                                              {"dan", "try2/b", "try1/a"}}) {
    shell.write(fmt::format("class/{}/{}.py", student, right), larger);
    shell.write(fmt::format("class/{}/{}.py", student, other), wrong);
  }
  EXPECT_EQ(totals_in(grade("larger", "class")), "ann=held bob=100 cyd=100 dan=100");
  fs::remove_all(shell.folder() / "out");
  EXPECT_EQ(totals_in(grade("larger", "class/cyd", {"--student", "cyd"})), "cyd=100");
}

TEST_F(Attempts, WhatIsDoubtfulButGradedGetsANote) {
  shell.write("class/20231234_kim_larger.py", wrong);
  shell.write("class/20231234_kim.py", larger);
  shell.write("class/kim_20231234_total.py", total);
  shell.write("hw.yaml", "problems: [larger, {problem: total, names: p2}]\n");
  shell.write("out/overrides.csv", "student,problem,score\n20231234_kim,p2,800\n");
  const Reply reply = grade("hw.yaml", "class");
  EXPECT_THAT(reply["/notes"], testing::AllOf(HasSubstr("may be one student"),
                                              HasSubstr(":2: 800 is more than the full 100")));
  EXPECT_THAT(reply["/students/0/marks/larger/notes"], HasSubstr("could not be matched"));
}

TEST_F(Attempts, OneThatIsRefusedOrUnreadableLeavesNoZero) {
  const auto hand_in = [&](const char* student, int day, const char* rest,
                           const std::string& text) {
    shell.write(fmt::format("class/HW_{}_attempt_2027-03-0{}-10-00-00{}", student, day, rest),
                text);
  };
  hand_in("ann", 4, "_a.py", larger);
  hand_in("ann", 5, "_a.py", larger + "#");
  hand_in("bob", 3, "_a.py", wrong);
  hand_in("bob", 4, "_a.py.txt", larger);
  hand_in("cyd", 3, "_a.py", wrong);
  hand_in("cyd", 3, "_final.rar", "Rar!");
  hand_in("dan", 3, ".txt", "Name: Dan (dan)\nSubmission Field:\n" + larger);
  hand_in("eve", 3, "_a.py.txt", larger);
  hand_in("eve", 4, "_a.py", wrong);
  shell.write("hw.yaml",
              "problems: larger\ndeadline: 2027-03-04 12:00 +09:00\nlate: 100%\nmissing: zero\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "ann=100 bob=held cyd=held dan=held eve=0");
}

TEST_F(Attempts, WorkOfNoOneStudentLeavesNoZeroUntilItIsGivenToOne) {
  shell.write("roster.csv", "id,name\n101,Jun Kim\n102,Jun Kim\n103,Mina Park\n");
  shell.write("class/Jun Kim/a.py", larger);
  shell.write("hw.yaml", "problems: larger\nmissing: zero\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class", {"--roster", "roster.csv"})),
            "101=held 102=held 103=missing");
  shell.write("out/overrides.csv", "student,file\nmina park,Jun Kim/a.py\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class", {"--roster", "roster.csv"})),
            "101=0 102=0 103=100");
}

}  // namespace
}  // namespace grader::e2e
