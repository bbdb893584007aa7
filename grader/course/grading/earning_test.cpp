// Points from results, and totals from points.

#include "course/grading/batch.hpp"
#include "course/grading/class_fixture.hpp"
#include "course/grading/marking.hpp"
#include "judging/judge/scorer.hpp"

namespace grader {
namespace {

class Earning : public testing::Test {
 protected:
  Earning() {
    task.points = Points::of(100);
    task.whitespace_share = 5000;
    task.problem.tests.resize(4);
  }

  /// Of two tests each, worth 30 and 70.
  void add_subtasks() {
    task.problem.subtasks = {{"small", 30}, {"large", 70}};
    task.problem.tests[2].subtask = task.problem.tests[3].subtask = 1;
  }

  /// Each test has passed (`.`), is wrong (`x`), is wrong in its spacing (`s`) or has not run
  /// (`-`).
  Mark mark(const std::string& letters, std::int64_t share_lost = 0) const {
    std::vector<const grader::Test*> tests;
    for (const grader::Test& test : task.problem.tests) tests.push_back(&test);
    Scorer scorer(task.problem, tests);
    Result result;
    for (const char letter : letters) {
      TestResult& row = result.tests.emplace_back();
      if (letter != '-') row.verdict = letter == '.' ? Verdict::ac : Verdict::wa;
      row.is_only_spacing = letter == 's';
      scorer.record(result.tests.size() - 1, row);
    }
    scorer.fill(result);
    result.verdict = scorer.decisive_test() ? Verdict::wa : Verdict::ac;
    const Credit stored = from_record<Credit>(to_record(credit_of(result, task.problem)));
    Summary summary = summary_of("", result, task.problem);
    summary.credit = stored;
    return mark_of_result(
        summary, {share_lost > 0 ? std::optional(Seconds(1)) : std::nullopt, share_lost}, task);
  }

  double points(const std::string& letters) const { return mark(letters).points.value().value(); }

  double best_of(const std::vector<Mark>& attempts) const {
    Mark best = std::ranges::max(attempts, {}, &Mark::points);
    take_best_subtasks(best, attempts, task);
    return best.points.value().value();
  }

  Task task{};
};

TEST_F(Earning, WhitespaceEarnsItsShareUnderEachRule) {
  for (const PartialCredit partial : {PartialCredit::none, PartialCredit::subtasks}) {
    task.partial = partial;
    EXPECT_EQ(points("ssss"), 50);
    EXPECT_EQ(points(".s.."), 50);
    EXPECT_EQ(points("ss.x"), 0);
    EXPECT_EQ(points("s---"), 0);
  }
  task.partial = PartialCredit::tests;
  EXPECT_EQ(points("ssss"), 50);
  EXPECT_EQ(points("ss.x"), 50);
  EXPECT_EQ(points(".s.."), 87.5);
  EXPECT_THAT(mark(".s..").notes.at(0).en, testing::HasSubstr("1 test only the whitespace"));
  task.whitespace_share = 0;
  EXPECT_EQ(points(".s.."), 75);
  EXPECT_TRUE(mark(".s..").notes.empty());
}

TEST_F(Earning, WhitespaceEarnsAShareOfItsSubtask) {
  add_subtasks();
  EXPECT_EQ(points("..s."), 30 + 35);
  EXPECT_EQ(points("s.sx"), 15);
  EXPECT_EQ(mark("s...", 1000).points, Points::of(76.5));
}

TEST_F(Earning, EachSubtaskCountsWithItsBestAttemptAfterThatOnesPenalty) {
  EXPECT_EQ(best_of({mark("..xx"), mark("xx..")}), 0);
  add_subtasks();
  EXPECT_EQ(best_of({mark("..xx"), mark("xx..")}), 100);
  EXPECT_EQ(best_of({mark("..xx"), mark("....", 2000)}), 30 + 56);
  EXPECT_EQ(best_of({mark("s.xx"), mark("xx..", 1000), mark("..xx", 6000)}), 15 + 63);
  task.partial = PartialCredit::none;
  EXPECT_EQ(best_of({mark("..xx"), mark("xx..")}), 0);
}

TEST_F(Earning, UnitTestsAreSubtasksAndAreRoundedOnce) {
  task.points = Points::of(300);
  task.problem.tests.clear();
  task.problem.kind = UnitTestProblem{};
  const auto unit_mark = [&](const std::string& letters) {
    Result result;
    result.verdict = Verdict::wa;
    result.best_points = 100;
    for (const char letter : letters) {
      TestResult& row = result.tests.emplace_back();
      row.verdict = letter == '.' ? Verdict::ac : Verdict::wa;
      row.worth = 100.0 / 3;
      row.points = letter == '.' ? row.worth : 0;
      result.points = rounded_score(result.points + row.points.value());
    }
    return mark_of_result(summary_of("", result, task.problem), {}, task);
  };
  for (const PartialCredit partial : {PartialCredit::subtasks, PartialCredit::tests}) {
    task.partial = partial;
    EXPECT_EQ(unit_mark("..x").points, Points::of(200));
    EXPECT_EQ(best_of({unit_mark(".xx"), unit_mark("x.x")}), 200);
  }
}

TEST_F(Earning, TheLateRuleAppliesToTheSumWithTheRubric) {
  const auto total = [](const std::vector<Mark>& marks, double rubric) {
    Grade grade;
    grade.marks = marks;
    grade.rubric.push_back({Points::of(rubric), {}, ""});
    add_up(grade, false);
    return grade.total.value().value();
  };
  task.points = Points::of(0.05);
  EXPECT_EQ(total({mark("....", 1000), mark("....", 1000), mark("....", 1000)}, 0.05), 0.18);
  task.points = Points::of(100);
  EXPECT_EQ(total({mark("...."), mark("....", 2000)}, 10), 100 + 80 + 8);
  EXPECT_EQ(total({mark("...."), mark("....", 10'000)}, 10), 100 + 10);
  Mark absent;
  absent.points = Points{};
  EXPECT_EQ(total({mark("....", 10'000), absent}, 10), 0);
  Mark by_hand = mark("xxxx", 1000);
  by_hand.overridden = true;
  by_hand.points = Points::of(70);
  EXPECT_EQ(total({by_hand}, 10), 70 + 9);
}

TEST_F(Earning, ALateAttemptNeverLowersTheBestTotal) {
  Assignment rules;
  rules.attempt = AttemptRule::best;
  rules.rubric = {{"style", Points::of(200)}};
  task.partial = PartialCredit::tests;
  const auto total = [&](double rubric) {
    Grade grade;
    grade.marks = {mark("....", 2000)};
    keep_less_late(grade.marks[0], {mark("...x"), mark("....", 2000)}, task, rules);
    grade.rubric.push_back({Points::of(rubric), {}, ""});
    add_up(grade, false);
    return grade.total.value().value();
  };
  EXPECT_EQ(total(200), 75 + 200);
  EXPECT_EQ(total(10), 80 + 8);
}

using RubricRows = ClassFixture;

TEST_F(RubricRows, AFaultyOneIsRefusedAtItsLine) {
  const Assignment assignment =
      assignment_of("problems: maze\nrubric: [{name: style, points: 30}]");
  for (const auto& [row, cause] :
       {std::pair{"style,31,,,", "31 is more than the 30 points of style"},
        {"styl,3,,,", "'style'"},
        {"style,,,40,", "40 is more than"},
        {"style,,,two,", "the deduction 'two'"},
        {"maze,,,2,", "a deduction needs a line of the rubric"},
        {"style,,a.c,2,", "'a.c' is not a file and a line"},
        {"style,,a.c:0,2,", "is not a file and a line"},
        {"style,,a.c:3,,", "needs a comment or a deduction"},
        {"style,3,,,a.c", "are not for the rubric"}}) {
    const fs::path file = scratch.write(
        "overrides.csv", std::string("student,problem,score,line,deduction,file\n1,") + row);
    EXPECT_THAT(refusal([&] { read_overrides(file, assignment); }),
                testing::AllOf(testing::HasSubstr(":2: "), testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace grader
