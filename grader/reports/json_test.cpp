#include "reports/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "reports/ci.hpp"
#include "reports/result_fixture.hpp"

namespace grader {
namespace {

nlohmann::json json_report(const Result& result, Locale locale = Locale::en) {
  return nlohmann::json::parse(to_json(result, locale));
}

TEST(JsonReport, HasEachFieldOfAWrongAnswer) {
  EXPECT_EQ(json_report(wrong_result()), R"({
    "schema": 1, "problem": "maze", "language": "cpp20", "verdict": "WA", "score": 37.5,
    "max_score": 100, "time_ms": 12, "memory_kib": 2048, "memory_approximate": false,
    "time_limit_ms": 2000, "memory_limit_kib": 262144, "sandbox": "namespaces", "cgroups": null,
    "compile_output": "", "notes": [],
    "tests": [
      {"name": "sample/1", "verdict": "AC", "time_ms": 3, "memory_kib": 2048, "message": "",
       "runs": 1},
      {"name": "secret/2", "verdict": "WA", "time_ms": 12, "memory_kib": 1024, "message": "got 0",
       "runs": 2},
      {"name": "secret/3", "verdict": "SKIPPED", "time_ms": 0, "memory_kib": 0, "message": "",
       "runs": 0}],
    "subtasks": [{"name": "small", "verdict": "AC", "score": 37.5, "max_score": 37.5},
                 {"name": "large", "verdict": "WA", "score": 0, "max_score": 62.5}],
    "failure": {"test": "secret/2", "input": "5 2\n", "expected": "8\n", "actual": "0\n",
                "stderr": "", "truncated": false}})"_json);
}

TEST(JsonReport, HasAnExplanationInTheChosenLanguage) {
  const nlohmann::json report = json_report(crashed_result(), Locale::ko);
  EXPECT_EQ(report.at("crash"), R"({"kind": "index out of bounds", "file": "main.cpp", "line": 14,
    "message": "a에 1번이 없음", "source": "a[n] = 0;"})"_json);
  EXPECT_EQ(report.at("counterexample"), R"({"input": "1\n", "expected": "1\n", "actual": "",
    "verdict": "RTE", "message": "비정상 종료", "stderr": "", "truncated": false})"_json);
}

TEST(JsonReport, HasNullForAScoreThatIsUnknownOrUnbounded) {
  EXPECT_EQ(json_report(failed_judging()).at("score"), nullptr);
  Result unbounded = wrong_result();
  unbounded.best_points = HUGE_VAL;
  EXPECT_EQ(json_report(unbounded).at("max_score"), nullptr);
}

TEST(JsonReport, EscapesUsersText) {
  Result result = wrong_result(hostile_text);
  result.compile_output = "\n  \"tests\": [";
  const nlohmann::json report = json_report(result);
  EXPECT_EQ(report.at("failure").at("actual"), "<b>&\"%\x1b[2J\ufffd\n");
  EXPECT_EQ(report.at("tests").at(1).at("message"), "got <b>&\"%\x1b[2J\ufffd");
  EXPECT_EQ(report.at("compile_output"), result.compile_output);
}

TEST(GradescopeReport, GivesPointsAsPlainTextAndNoneAfterAJudgeError) {
  const auto report_of = [](const Result& result) {
    return nlohmann::json::parse(to_gradescope(scorecard_of(result, {}, true), Locale::en));
  };
  const nlohmann::json report = report_of(wrong_result(hostile_text));
  EXPECT_EQ(report.at("score"), 37.5);
  const nlohmann::json& problem = report.at("tests").at(0);
  EXPECT_EQ(problem.at("status"), "failed");
  EXPECT_EQ(problem.at("max_score"), 100);
  EXPECT_EQ(problem.at("output_format"), "text");
  EXPECT_THAT(problem.at("output").get<std::string>(), testing::HasSubstr("got <b>&\"%\\x1b[2J"));
  EXPECT_FALSE(report_of(failed_judging()).contains("score"));
}

TEST(Classroom50Report, RoundsToWholePointsAndHasNoneAfterAJudgeError) {
  const auto report_of = [](const Result& result) {
    return nlohmann::json::parse(to_classroom50(scorecard_of(result, {}, true), Locale::en, {},
                                                [](const char* name) { return lower_case(name); }));
  };
  const nlohmann::json report = report_of(wrong_result());
  EXPECT_EQ(report.at("score"), 38);
  EXPECT_EQ(report.at("max-score"), 100);
  EXPECT_EQ(report.at("commit"), "commit_url");
  EXPECT_EQ(report.at("tests").at(0).at("passed"), false);
  EXPECT_FALSE(report_of(failed_judging()).contains("score"));
}

}  // namespace
}  // namespace grader
