#include "reports/ci.hpp"

#include <pugixml.hpp>

#include "reports/result_fixture.hpp"

namespace grader {
namespace {

Scorecard card_of(const Result& result) {
  return scorecard_of(result, {{"main.cpp", "a,b/main.cpp"}}, true);
}

/// The value of an XPath expression in the JUnit report.
std::string in_junit(const Result& result, const char* path) {
  pugi::xml_document report;
  EXPECT_TRUE(report.load_string(to_junit(card_of(result), Locale::en).c_str()));
  return pugi::xpath_query(path).evaluate_string(report);
}

/// What a runner takes for commands.
std::string github_commands(const Result& result) {
  const std::string log = to_github(card_of(result), Locale::en, "token");
  EXPECT_TRUE(log.starts_with("::stop-commands::token\n"));
  const std::string end = "\n::token::\n";
  return log.substr(log.find(end) + end.size());
}

TEST(JunitReport, HasACaseForEachTest) {
  for (const auto& [path, value] : {std::pair{"/testsuites/@tests", "3"},
                                    {"/testsuites/@failures", "1"},
                                    {"/testsuites/@errors", "0"},
                                    {"/testsuites/@skipped", "1"},
                                    {"/testsuites/@time", "0.016"},
                                    {"//testcase[failure]/@classname", "maze.secret"},
                                    {"//testcase[failure]/@name", "2"},
                                    {"//testcase[failure]/@file", "a,b/main.cpp"},
                                    {"//failure/@message", "WA"}})
    EXPECT_EQ(in_junit(wrong_result(), path), value) << path;
}

TEST(JunitReport, HasAJudgeErrorAsAnErrorAndNotAFailure) {
  EXPECT_EQ(in_junit(failed_judging(), "//testcase[error]/@name"), "judge");
  EXPECT_EQ(in_junit(failed_judging(), "/testsuites/@failures"), "0");
}

TEST(JunitReport, EscapesUsersText) {
  Result result = wrong_result("</failure>]]>\uffff");
  result.tests[1].name = hostile_text;
  EXPECT_EQ(in_junit(result, "//testcase[failure]/@name"), "<b>&\"%\\x1b[2J\\xff");
  EXPECT_THAT(in_junit(result, "//failure"), testing::HasSubstr("got </failure>]]>\\uffff"));
}

TEST(GithubReport, AnnotatesTheLineAtFault) {
  EXPECT_EQ(github_commands(accepted_result()), "");
  EXPECT_THAT(github_commands(crashed_result()),
              testing::StartsWith("::error file=a%2Cb/main.cpp,line=14,"
                                  "title=maze%3A Runtime error (RTE)::a has no item 1%0A"));
  Result broken = failed_judging();
  broken.verdict = Verdict::ce;
  broken.compile_output = "main.cpp:2:1: warning: unused\nmain.cpp:7:3: error: no 100%\n";
  EXPECT_EQ(github_commands(broken),
            "::error file=a%2Cb/main.cpp,line=7,title=maze%3A Compile error (CE)::no 100%25\n");
}

TEST(GithubReport, LetsNoOutputStartACommand) {
  const std::string commands = github_commands(wrong_result("\n::warning::mine"));
  EXPECT_EQ(split_lines(commands).size(), 1);
  EXPECT_THAT(commands, testing::HasSubstr("got %0A::warning::mine"));
}

TEST(GithubReport, GivesAStepItsOutputs) {
  EXPECT_EQ(to_step_outputs(card_of(wrong_result())), "verdict=WA\nscore=37.5\nmax-score=100\n");
  EXPECT_EQ(to_step_outputs(card_of(failed_judging())), "verdict=JE\nscore=\nmax-score=100\n");
}

TEST(MarkdownReport, TakesNoUsersTextForMarkup) {
  Result result = wrong_result("\n# heading");
  result.problem = "a|<b>";
  const std::string summary = to_step_summary(card_of(result), Locale::en);
  EXPECT_THAT(summary, testing::StartsWith("### Score: 37.5 / 100\n"));
  EXPECT_THAT(summary,
              testing::HasSubstr("| a&#124;&#60;b&#62; | ❌ Wrong answer | 37.5 / 100 |\n"));
  EXPECT_THAT(summary, testing::HasSubstr("\n    # heading\n"));
  EXPECT_FALSE(contains(summary, "\n# heading"));
}

}  // namespace
}  // namespace grader
