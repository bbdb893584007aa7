#pragma once

// Plain results for the tests of each format.

#include <gmock/gmock.h>

#include "judging/judge/result.hpp"

namespace grader {

/// Markup of each format, a terminal's escape, and a byte that is not UTF-8.
constexpr const char* hostile_text = "<b>&\"%\x1b[2J\xff";

inline Result accepted_result() {
  Result result;
  result.problem = "maze";
  result.file = "main.cpp";
  result.language = "cpp20";
  result.language_name = "C++20";
  result.sandbox = "namespaces";
  result.verdict = Verdict::ac;
  result.time_limit = std::chrono::seconds(2);
  result.memory_limit = mebibytes(256);
  result.tests = {{"sample/1", Verdict::ac, Duration(3'900), mebibytes(2), {}, 1},
                  {"secret/2", Verdict::ac, Duration(12'000), mebibytes(1), {}, 2}};
  return result;
}

/// It passes one subtask of two, and prints `output` on the second test of three.
inline Result wrong_result(const std::string& output = "0") {
  Result result = accepted_result();
  result.verdict = result.tests[1].verdict = Verdict::wa;
  result.tests[1].message = {"got " + output, "출력: " + output};
  result.tests[1].remark = "for the judges";
  result.tests.push_back({"secret/3", Verdict::skipped, {}, {}, {}});
  result.subtasks = {{"small", 37.5, Verdict::ac, 37.5}, {"large", 62.5, Verdict::wa, 0}};
  result.points = 37.5;
  result.best_points = 100;
  result.failed_test = 1;
  result.failure = {{"5 2\n"}, {"8\n"}, {output + "\n"}, ""};
  return result;
}

inline Result crashed_result() {
  Result result = accepted_result();
  result.verdict = result.tests[1].verdict = Verdict::rte;
  Explanation& explanation = result.explanation.emplace();
  explanation.counterexample = {"1\n", {"1\n"}, {""}, Verdict::rte, {"it crashed", "비정상 종료"},
                                ""};
  explanation.crash = {
      "index out of bounds", {"a has no item 1", "a에 1번이 없음"}, "main.cpp", 14, "a[n] = 0;"};
  return result;
}

inline Result failed_judging() {
  Result result = accepted_result();
  result.verdict = Verdict::je;
  result.tests.clear();
  result.notes = {{"the checker crashed", "체커가 비정상 종료했습니다"}};
  return result;
}

}  // namespace grader
