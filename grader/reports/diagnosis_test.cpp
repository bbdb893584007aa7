#include <nlohmann/json.hpp>

#include "reports/ci.hpp"
#include "reports/class_reports.hpp"
#include "reports/html.hpp"
#include "reports/json.hpp"
#include "reports/result_fixture.hpp"
#include "reports/text.hpp"

namespace grader {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Result diagnosed_result() {
  Result result = wrong_result();
  result.diagnosis = {
      .suspects = {{"main.cpp", 9, "  while (i < n) {", {"It ends early.", "일찍 끝납니다."}},
                   {"main.cpp", 12, "cout << sum;", {}}},
      .values = {{"sum", {"0", "3", "7"}}, {"i", {"1", "…", "9"}}},
      .fix = Fix{{{"main.cpp", 4, "", "  sum = 0;"},
                  {"main.cpp", 9, "  while (i < n) {\r\n  f();", "  while (i <= n) {"}},
                 "-a\r\n+b\r\n",
                 "< → <=",
                 3,
                 1},
      .why_no_fix = {},
      .time = Duration(250'000)};
  return result;
}

Result with_hostile_diagnosis() {
  Result result = wrong_result();
  const std::string text = hostile_text;
  result.diagnosis = {{{text, 1, text, verbatim(text)}},
                      {{text, {text, "a\nb"}}},
                      Fix{{{text, 1, text, text}}, text, text, 1, 1},
                      verbatim(text)};
  return result;
}

TEST(DiagnosisText, GivesTheSuspectsTheValuesAndTheFix) {
  EXPECT_EQ(
      diagnosis_text(diagnosed_result(), {}),
      "\nWhere the mistake may be\n"
      "  main.cpp:9  It ends early.\n"
      "     9 │ while (i < n) {\n"
      "  main.cpp:12\n"
      "    12 │ cout << sum;\n"
      "\nHow the values change on the failing input\n"
      "  sum  0 → 3 → 7\n"
      "  i    1 → … → 9\n"
      "\nA change that passes\n"
      "  main.cpp, before line 4\n"
      "  +   sum = 0;\n"
      "  main.cpp:9\n"
      "  -   while (i < n) {\n"
      "  -   f();\n"
      "  +   while (i <= n) {\n"
      "  With it, the program passed 3 tests and 1 fresh input. Your file was not changed.\n");
  EXPECT_EQ(details_text(diagnosed_result(), {}, true), details_text(wrong_result(), {}, true));
}

TEST(DiagnosisText, SaysNothingButWhyThereIsNoFix) {
  Result result = wrong_result();
  EXPECT_EQ(diagnosis_text(result, {}), "");
  result.diagnosis = Diagnosis{};
  EXPECT_EQ(diagnosis_text(result, {}), "");
  result.diagnosis->why_no_fix = {"None passes.", "없습니다."};
  EXPECT_EQ(diagnosis_text(result, {Locale::ko}), "\n없습니다.\n");
}

TEST(DiagnosisText, SendsATerminalOnlyItsOwnColours) {
  const std::string text = diagnosis_text(with_hostile_diagnosis(), {.colour = true});
  EXPECT_THAT(text, HasSubstr("\x1b[1;31m- <b>&\"%\\x1b[2J\\xff\x1b[0m\n  \x1b[1;32m+ <b>"));
  EXPECT_THAT(text, HasSubstr(" → a\\x0ab\n"));
  EXPECT_FALSE(contains_any(text, {"\x1b[2J", "\xff"}));
}

TEST(DiagnosisJson, HasEachField) {
  const auto report = nlohmann::json::parse(to_json(diagnosed_result(), Locale::ko));
  EXPECT_EQ(report.at("suspects").at(0), R"({"file": "main.cpp", "line": 9,
    "source": "  while (i < n) {", "reason": "일찍 끝납니다."})"_json);
  EXPECT_EQ(report.at("values").at(0), R"({"name": "sum", "history": ["0", "3", "7"]})"_json);
  EXPECT_EQ(report.at("fix"), R"({"edits": [
      {"file": "main.cpp", "line": 4, "before": "", "after": "  sum = 0;"},
      {"file": "main.cpp", "line": 9, "before": "  while (i < n) {\r\n  f();",
       "after": "  while (i <= n) {"}],
    "diff": "-a\r\n+b\r\n", "summary": "< → <=", "tests": 3, "inputs": 1})"_json);
  EXPECT_EQ(report.at("hints"), R"({"time_ms": 250})"_json);
}

TEST(DiagnosisJson, LeavesOutWhatHasNothingToSay) {
  Result result = wrong_result();
  result.diagnosis = Diagnosis{};
  result.diagnosis->why_no_fix = verbatim("none");
  const auto report = nlohmann::json::parse(to_json(result, Locale::en));
  for (const char* name : {"suspects", "values", "fix"}) EXPECT_FALSE(report.contains(name));
  EXPECT_EQ(report.at("hints").at("why_no_fix"), "none");
}

TEST(DiagnosisHtml, GivesTheSuspectsTheValuesAndTheFix) {
  EXPECT_THAT(result_html(diagnosed_result(), Locale::en),
              AllOf(HasSubstr(R"(data-line="9"><code>main.cpp:9</code> It ends early.)"),
                    HasSubstr("<code>sum</code><td><code>0 → 3 → 7</code>"),
                    HasSubstr("<del>-   f();</del><ins>+   while (i &lt;= n) {</ins></pre>")));
}

TEST(DiagnosisHtml, EscapesAProgramsTextEverywhere) {
  const std::string html = result_html(with_hostile_diagnosis(), Locale::en);
  EXPECT_THAT(html, HasSubstr(R"(<ins>+ &lt;b&gt;&amp;&quot;%\x1b[2J\xff</ins>)"));
  EXPECT_FALSE(contains_any(html, {"<b>", "&\"", "\x1b", "\xff"})) << html;
}

TEST(DiagnosisInCi, AnnotatesTheFirstSuspect) {
  const Scorecard card = scorecard_of(diagnosed_result(), {{"main.cpp", "a/main.cpp"}}, true);
  EXPECT_THAT(to_github(card, Locale::en, "token"),
              HasSubstr("\n::error file=a/main.cpp,line=9,title=maze%3A Wrong answer (WA)::"));
  EXPECT_THAT(to_junit(card, Locale::en), HasSubstr("sum  0 → 3 → 7"));
}

/// Ann needs one change, and Bob and Cho another.
class DiagnosedClass : public testing::Test {
 protected:
  DiagnosedClass() {
    assignment.tasks.emplace_back().problem.id = "maze";
    for (const char* name : {"ann", "bob", "cho"}) {
      Grade& grade = report.grades.emplace_back();
      grade.id = grade.name = grade.page = name;
      Summary summary;
      summary.key = name;
      summary.verdict = Verdict::wa;
      summary.hints = HintLevel::fix;
      grade.marks.emplace_back().summary = summary;
    }
    report.result_of = [](const Summary& summary) {
      Result result = diagnosed_result();
      if (summary.key == "ann") result.diagnosis.value().fix.value().summary = "0 → 1";
      return result;
    };
  }

  std::string results_json() const {
    std::string text;
    write_json(report, Locale::en, [&](std::string_view piece) { text += piece; });
    return text;
  }

  /// The most that a report tells.
  static HintLevel level_in(const std::string& text) {
    if (contains(text, "sum = 0;")) return HintLevel::fix;
    return contains(text, "It ends early.") ? HintLevel::line : HintLevel::none;
  }

  Assignment assignment;
  ClassReport report{assignment};
};

TEST_F(DiagnosedClass, AStudentSeesTheTasksLevelAndTheInstructorAll) {
  for (const HintLevel level : {HintLevel::none, HintLevel::line, HintLevel::fix}) {
    assignment.tasks[0].hints = level;
    const Grade& grade = report.grades[0];
    EXPECT_EQ(level_in(feedback_html(grade, report, Locale::en)), level);
    EXPECT_EQ(level_in(to_gradescope(scorecard_of(grade, report, ""), Locale::en)), level);
    EXPECT_EQ(level_in(class_html(report, Locale::en)), HintLevel::fix);
    EXPECT_EQ(level_in(results_json()), HintLevel::fix);
  }
}

TEST_F(DiagnosedClass, NoReportOnOneStudentTellsMoreThanTheTasksLevel) {
  report.can_hold = false;
  assignment.tasks[0].hints = HintLevel::line;
  EXPECT_EQ(level_in(results_json()), HintLevel::line);
  EXPECT_THAT(class_html(report, Locale::en), Not(HasSubstr("&lt;=")));
}

TEST_F(DiagnosedClass, TheLargestGroupWithOneFixComesFirst) {
  EXPECT_THAT(class_html(report, Locale::en),
              HasSubstr(R"(<code>&lt; → &lt;=</code><td class="number">2<td class="names">)"
                        "<a href=\"bob\">bob</a> <a href=\"cho\">cho</a> \n"
                        R"(<tr><td><code>0 → 1</code><td class="number">1)"));
}

}  // namespace
}  // namespace grader
