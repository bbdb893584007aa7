// The example course: provided code, unit tests and a rubric, in `grade` and in CI.

#include "e2e/homework.hpp"

namespace grader::e2e {
namespace {

class Coursework : public Homework {
 protected:
  Coursework() {
    const Reply copied =
        shell.run({"sh", "-ec",
                   "rm -r problems; \"$0\" init .; cp -r \"$1\"/problems \"$1\"/homework.yaml "
                   "\"$1\"/class .",
                   grader_path(), (installation() / "share/grader/examples/course").string()});
    EXPECT_EQ(copied.status, 0) << copied;
    shell.write("bank.yaml",
                "problems: [{problem: account, points: 7}]\nrubric: [{name: style, points: 3}]\n");
  }

  /// It refuses to withdraw everything, at line 15, and allows a deposit of 0.
  std::string faulty_account() const {
    return replace_all(read("class/submissions/student-3/account.py"), "amount <= 0", "amount < 0");
  }
};

TEST_F(Coursework, GoesFromInitToAFilledGradebook) {
  const Strings command{"grade",       "homework.yaml",    "class/submissions",
                        "--gradebook", "class/roster.csv", "--out",
                        "out"};
  const Reply unmarked = shell.grader(command);
  ASSERT_EQ(unmarked.status, 0) << unmarked;
  EXPECT_THAT(unmarked.out, HasSubstr("Left to mark (3)\n  student-1 Example One: style, design"));
  EXPECT_EQ(read("out/gradebook.csv"), read("class/roster.csv"));
  EXPECT_EQ(totals_in({0, read("out/results.json"), ""}),
            "student-1=held student-2=held student-3=held student-4=missing");
  EXPECT_THAT(read("out/index.html"), HasSubstr("test_refuses_an_overdraft"));
  EXPECT_THAT(read("out/feedback/student-2.html") + read("out/results.json"),
              testing::AllOf(HasSubstr("addsUpDeliveries"), Not(HasSubstr("an_overdraft")),
                             Not(HasSubstr("withdraw(4712)"))));

  shell.write("out/overrides.csv", read("class/overrides.csv"));
  EXPECT_THAT(shell.grader(command).out, HasSubstr("0 programs judged, and 8 results reused"));
  // The list and the account have five tests each, and the inventory four.
  const double first = 30 + 20 + 20 + 20 + 10;
  const double second = (30 * 4 / 5.0 + 20 * 4 / 5.0 + 20 * 3 / 4.0 + 15 + 10) * 9 / 10;
  const double third = 30 * (1 + 4 * 0.5) / 5 + 20 * 4 / 5.0 + 0 + 18 + 5;
  EXPECT_EQ(read("out/gradebook.csv"),
            fmt::format("id,name,submitted,Lists and classes\n"
                        "student-1,Example One,2027-03-04 18:00,{}\n"
                        "student-2,Example Two,2027-03-05 09:30,{}\n"
                        "student-3,Example Three,2027-03-04 23:00,{}\nstudent-4,Example Four,,\n",
                        first, second, third));
}

TEST_F(Coursework, ZipsGiveUpTheirFilesAndAnEditedProblemIsJudgedAgain) {
  shell.write("hw.yaml", "problems: [list]\nforbidden: {calls: [fgets]}\n");
  const std::string inner = raw_zip({{"hw/list.c", read("problems/list/reference/list.c")},
                                     {"hw/main.c", read("problems/list/main.c")}});
  shell.write("canvas/ann_1_901_hw.zip", raw_zip({{"inner.zip", inner}}));
  shell.write("canvas/bob_2_902_main-1.c", read("problems/list/main.c"));
  const Reply reply = grade("hw.yaml", "canvas");
  EXPECT_EQ(totals_in(reply) + reply["/unmatched"], "1=100 2=0[]");
  EXPECT_EQ(reply["/students/1/problems/list/verdict"], "CE");
  EXPECT_THAT(reply["/students/1/problems/list/notes"], HasSubstr("list.c was not handed in"));
  EXPECT_EQ(shell.grader({"similar", "hw.yaml", "canvas", "--format", "json"})["/programs"], "1");
  shell.write("problems/list/main.c", replace_all(read("problems/list/main.c"), "'-'", "'!'"));
  EXPECT_EQ(totals_in(grade("hw.yaml", "canvas")), "1=0 2=0");
}

TEST_F(Coursework, EditedUnitTestsAreRunAgain) {
  if (!full_run()) GTEST_SKIP();
  const std::string folder = "class/submissions/student-2";
  const auto score = [&] {
    return grade("account", folder, {"--student", "ann", "--set", "."})["/students/0/total"];
  };
  EXPECT_EQ(score(), "80");
  const std::string settings = "problems/account/problem.yaml";
  shell.write(settings, read(settings) + "  points: {test_account.py: 30, test_limits.py: 70}\n");
  EXPECT_EQ(score(), "65");
  const std::string hidden = "problems/account/test_limits.py";
  shell.write(hidden, replace_all(read(hidden), "test_refuses_an_overdraft", "unused"));
  EXPECT_EQ(score(), "100");
}

TEST_F(Coursework, CiGetsARowForEachUnitTestAndNoRubric) {
  shell.write("work/src/account.py", faulty_account());
  const Reply reply = shell.grader({"grade", "bank.yaml", "work", "--student", "ann", "--out",
                                    "out", "--format", "github", "--report", "gradescope=g.json",
                                    "--report", "junit=j.xml", "--report", "classroom50=c.json"});
  ASSERT_EQ(reply.status, 0) << reply;
  EXPECT_THAT(reply.out, HasSubstr("::error file=work/src/account.py,line=15,title=account%3A "
                                   "test_withdraws_everything (RTE)::ValueError"));
  EXPECT_THAT(reply.out, HasSubstr("leaves out the 3 points of the rubric"));
  EXPECT_THAT(reply.out, HasSubstr("Score: 4.2 / 7"));
  const auto rows_in = [&](const char* file, const Strings& fields) {
    const Reply report{0, read(file), ""};
    Strings words{report["/score"]};
    for (int i = 0; report[fmt::format("/tests/{}", i)] != "(absent)"; ++i) {
      for (const std::string& field : fields)
        words.push_back(report[fmt::format("/tests/{}/{}", i, field)]);
    }
    return join(words, " ");
  };
  EXPECT_EQ(rows_in("g.json", {"name", "score", "max_score"}),
            "4.2 account: test_starts_empty 1.4 1.4 account: test_adds_deposits 1.4 1.4 "
            "account: test_withdraws_everything 0 1.4 account: #4 (hidden) 1.4 1.4 "
            "account: #5 (hidden) 0 1.4");
  EXPECT_EQ(rows_in("c.json", {"score", "max-score"}), "4 1 1 2 2 0 2 1 1 0 1");
  EXPECT_THAT(read("j.xml"), testing::AllOf(HasSubstr(R"(file="work/src/account.py" line="15")"),
                                            HasSubstr(R"(name="visibility" value="hidden")"),
                                            HasSubstr(R"(tests="5" failures="2")")));
  const std::string all = reply.out + read("g.json") + read("j.xml") + read("c.json") +
                          read("release-body.md") + read("out/index.html");
  for (const char* secret : {"below_one", "test_limits", "4711"})
    EXPECT_THAT(all, Not(HasSubstr(secret)));
}

TEST_F(Coursework, ExportsCarryWhatTheirReadersNeed) {
  const Reply exported = shell.grader({"export", "homework.yaml", "--to", "gradescope"});
  EXPECT_THAT(exported.out, HasSubstr("set its points to 70"));
  ASSERT_EQ(shell.grader({"export", "homework.yaml", "--to", "student"}).status, 0);
  ASSERT_EQ(shell.run({"unzip", "-q", "autograder.zip", "-d", "source"}).status, 0);
  EXPECT_EQ(shell
                .run({"diff", "-r", "-x", "submissions", "-x", ".gitkeep", "problems",
                      "source/sets/1/problems"})
                .status,
            0);
  EXPECT_THAT(split_words(read("source/packages.txt")),
              testing::IsSupersetOf({"python3-pytest", "junit5"}));
  EXPECT_EQ(shell.run({"ls", "handout/problems/account"}).out,
            "starter\nstatement.en.md\ntest_account.py\n");
  const Reply judged =
      shell.grader({"judge", "--set", "handout", "list", "class/submissions/student-1/list.c"});
  EXPECT_EQ(judged.status, 0) << judged;
}

}  // namespace
}  // namespace grader::e2e
