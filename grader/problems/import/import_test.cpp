#include <gmock/gmock.h>

#include "problems/formats/native.hpp"
#include "problems/formats/site.hpp"
#include "problems/import/companion.hpp"
#include "problems/import/literal.hpp"
#include "problems/import/statement_reader.hpp"
#include "support/base/scratch.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Sample = ImportedSample;

std::string refusal_of_import(const std::string& text) {
  try {
    read_importable(text, "saved");
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

TEST(Site, ALinkGivesItsSitesAlias) {
  for (const auto& [link, alias] : std::map<std::string, std::string>{
           {"https://www.acmicpc.net/problem/2178", "boj:2178"},
           {"boj.kr/1000", "boj:1000"},
           {"https://school.programmers.co.kr/learn/courses/30/lessons/12917?language=c",
            "programmers:12917"},
           {"https://leetcode.com/problems/two-sum/description/", "leetcode:two-sum"},
           {"https://codeforces.com/contest/954/problem/G", "codeforces:954G"},
           {"https://codeforces.com/problemset/problem/954/G", "codeforces:954G"},
           {"https://atcoder.jp/contests/abc100/tasks/abc100_a#top", "atcoder:abc100_a"},
           {"https://www.example.org/p?id=3", "example.org/p?id=3"}})
    EXPECT_EQ(alias_of_link(link), alias);
  EXPECT_FALSE(site_alias("https://www.acmicpc.net/problem/tags"));
  EXPECT_FALSE(site_alias("https://notacmicpc.net/problem/1000"));
  EXPECT_THAT(aliases_linked_in("//https://www.acmicpc.net/problem/1000.\n# (boj.kr/1000) a/b"),
              ElementsAre("boj:1000"));
}

TEST(Site, APathGivesItsNearestSiteAndItsNumber) {
  for (const auto& [path, alias] : std::map<std::string, std::string>{
           {"/a/백준/Gold/12100. 2048 (Easy)/2048 (Easy).py", "boj:12100"},
           {"/baekjoon-programmers/프로그래머스/lv1/12917/a.py", "programmers:12917"},
           {"/baekjoon-programmers/12917.py", ":12917"},
           {"/programmers/BOJ_1202.java", "boj:1202"},
           {"/boj/1000-1999/1234_2.cpp", "boj:1234"},
           {"/boj/2178/src/Main.java", "boj:2178"},
           {"/boj/2024/maze.py", "boj:"},
           {"/boj/week12/sol2.py", "boj:"},
           {"/boj/2178/src/main/java/Main.java", "boj:2178"},
           {"/boj/2178/main_1231.py", "boj:"},
           {"/boj/PG/12917.py", "programmers:12917"},
           {"/boj/codeforces/1000A.py", "codeforces:"},
           {"/bojangles/1000.py", ":1000"},
           {"/LeetCode/0001-two-sum/solution2.py", "leetcode:1"}}) {
    const std::string site = site_in_path(path);
    EXPECT_EQ(site + ":" + number_in_path(path, site).value_or(""), alias) << path;
  }
}

TEST(Literal, TakesWhatStatementsWriteForJson) {
  for (const auto& [written, json] :
       std::map<std::string, std::string>{{"[ 1, 2 ]", "[1,2]"},
                                          {"['a', \"b\"]", R"(["a","b"])"},
                                          {"[“a”, True, None]", R"(["a",true,null])"},
                                          {"{{1, 2}, {3}}", "[[1,2],[3]]"},
                                          {"[Jeju, New York]", R"(["Jeju","New York"])"},
                                          {R"("a\d")", R"("a\\d")"},
                                          {"-1,000,000", "-1000000"}})
    EXPECT_EQ(json_text(parse_literal(written).value()), json);
  for (const char* written : {"FRANCE", "[1, 2, ...]", "[1, 2", "'a", ""})
    EXPECT_FALSE(parse_literal(written)) << written;
}

TEST(Statement, AProgrammersReadmeGivesAFunction) {
  const ImportedProblem problem = read_statement(R"(# [level 1] 가장 큰 곱 - 900001

[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/900001)

메모리: 10.2 MB, 시간: 0.03 ms

<h5>제한사항</h5>
<ul>
<li>1 ≤ <code>a</code>의 길이 ≤ 10<sup>5</sup></li>
</ul>
<h5>입출력 예</h5>
<table><thead><tr>
<th>a</th><th>s</th><th>result</th>
</tr></thead><tbody>
<tr><td>[1, 2]</td><td>"a  &lt;b"</td><td>2</td></tr>
<tr><td>[]</td><td>""</td><td>3000000000</td></tr>
</tbody></table>
)");
  EXPECT_EQ(problem.title, "가장 큰 곱");
  EXPECT_EQ(problem.id(), "programmers-900001");
  EXPECT_FALSE(problem.time_limit);
  EXPECT_THAT(problem.samples, ElementsAre(Sample{"[1,2]\n\"a  <b\"\n", "2\n"},
                                           Sample{"[]\n\"\"\n", "3000000000\n"}));
  EXPECT_THAT(problem.files().at("problem.yaml"),
              HasSubstr("[{a: \"int[]\"}, {s: \"string\"}]\n  returns: long\n"));
  EXPECT_THAT(problem.statement, HasSubstr("- 1 ≤ a의 길이 ≤ 10^5\n"));
}

TEST(Statement, LeetCodesExamplesAreReadInEachForm) {
  for (const char* text :
       {"<h2><a href=\"https://leetcode.com/problems/mix/\">7. Mix</a></h2>\n<pre>\n<strong>Input:"
        "</strong> s = \"a, k = *b*\", k = [[1],\n[2]]\n<strong>Output:</strong> true\n"
        "<strong>Explanation:</strong> x = 1\n</pre>",
        "<h2>Mix</h2><p><b>Input:</b> <span>s = &quot;a, k = *b*&quot;, k = [[1],[2]]</span></p>"
        "<p><b>Output:</b> true</p><p>So it is.</p>",
        "Example 1:\n\nInput: s = \"a, k = *b*\", k = [[1],[2]]\nOutput: true\nSo it is.\n"}) {
    EXPECT_THAT(read_statement(text).samples,
                ElementsAre(Sample{"\"a, k = *b*\"\n[[1],[2]]\n", "true\n"}))
        << text;
  }
}

TEST(Statement, ProgrammersOlderExamplesAreReadToo) {
  for (const char* text :
       {"### 입출력 예제\n\n| 예제 | results | answer | 설명 |\n|---|---|---|---|\n| 1 | [1, 2] | "
        "3 | 더함 |\n",
        "### 입출력 예제\n\n| 매개변수 | 값 |\n|---|---|\n| a | [1, 2] |\n| 출력 | 3 |\n",
        "### 입출력 예제\n\n입력: [1, 2]<br>출력: 3\n"})
    EXPECT_THAT(read_statement(text).samples, ElementsAre(Sample{"[1,2]\n", "3\n"})) << text;
}

TEST(Statement, PastedPowersAreRestored) {
  EXPECT_THAT(
      read_statement("Input: n = 105\nOutput: 1\nConstraints:\n-231 <= n <= 2 * 105 <= 1050 <= 100")
          .statement,
      HasSubstr("n = 105\nOutput: 1\nConstraints:\n-2^31 <= n <= 2 * 10^5 <= 1050 <= 100"));
}

TEST(Statement, ASavedAPastedAndATypedOneAgree) {
  for (const char* text :
       {"<!DOCTYPE html><html><head><title>9번: 별</title></head><body><table><tr><th>시간 "
        "제한</th>"
        "<th>메모리 제한</th></tr><tr><td>0.5 초</td><td>128 "
        "MB</td></tr></table><h2>입력</h2><p>N</p>"
        "<h2>예제 입력 1 <button>복사</button></h2><pre>\n2\n</pre><h2>예제 출력 1</h2>"
        "<pre> *\n**\n</pre></body></html>",
        "별\n시간 제한\t메모리 제한\t제출\n0.5 초\t128 MB\t3\n입력\nN\n\n예제 입력 1 복사\n2\n"
        "예제 출력 1 \n *\n**\n별을 찍었다.\n\n출처\n누군가\n",
        "# 별\n\nTime limit: 500 ms. Memory limit: 128 MB\n\n## Input\n\n```\nN\n```\n\n"
        "## Examples\n\n**Input**\n\n```\n2\n```\n\n**Output**\n\n```\n *\n**\n```\n",
        "# 별\ntime limit per test0.5 seconds\nmemory limit per test128 megabytes\n"
        "Sample Input 1\n2\nSample Output 1\n *\n**\n"}) {
    const ImportedProblem problem = read_statement(text);
    EXPECT_THAT(problem.title, HasSubstr("별")) << text;
    EXPECT_EQ(problem.time_limit, 500ms) << text;
    EXPECT_EQ(problem.memory_limit, mebibytes(128)) << text;
    EXPECT_THAT(problem.samples, ElementsAre(Sample{"2", " *\n**"})) << text;
  }
}

TEST(Statement, APastedOutputEndsAtItsExplanation) {
  for (const auto& [pasted, answer] : std::map<std::string, std::string>{
           {"3\n\n### 풀이\n더한다", "3"},
           {"3\n\nSite (c) Copyright 2010", "3"},
           {"Yes\nWe have\n1+2=3", "Yes"},
           {"2\nJohn Smith", "2\nJohn Smith"},
           {"Case 1:\nThe answer for this case is 3.", "Case 1:\nThe answer for this case is 3."},
           {"It is:\n```\n3\nNote\n```\n4", "3\nNote"}}) {
    EXPECT_THAT(
        read_statement("Sample Input 1\nnote\tresult\n1\t2\nSample Output 1\n" + pasted).samples,
        ElementsAre(Sample{"note\tresult\n1\t2", answer}))
        << pasted;
  }
  EXPECT_THAT(read_statement("예제 입력\n1\n예제 출력\n1\n[2]").doubts.at(0).en,
              HasSubstr("'[2]'"));
  EXPECT_THAT(read_statement("[입력]\n수가 온다.\n입력\n1\n출력\n#1 3").samples,
              ElementsAre(Sample{"1", "#1 3"}));
}

TEST(Statement, SaysWhichAnswersAreRight) {
  EXPECT_EQ(read_statement("절대/상대 오차는 10^-9 까지 허용한다.").tolerance, 1e-9);
  EXPECT_EQ(read_statement("Cut 1e-1 off. The error must not exceed 10−6.").tolerance, 1e-6);
  EXPECT_EQ(read_statement(R"(<p>오차는 <mjx-container class="MathJax"><mjx-math></mjx-math>)"
                           R"(<span class="mjx-copytext">\(10^{-4}\)</span></mjx-container></p>)")
                .tolerance,
            1e-4);
  EXPECT_FALSE(read_statement("각 문제의 제한 시간은 0.1초이다.").time_limit);
  EXPECT_EQ(read_statement("답이 여러 개면 아무거나 출력한다.").right_answers,
            RightAnswers::several);
  EXPECT_EQ(read_statement("답이 여러 개면 가장 작은 것을 출력한다.").right_answers,
            RightAnswers::one);
  EXPECT_EQ(read_statement("You can return the answer in any order.").right_answers,
            RightAnswers::any_order);
  EXPECT_EQ(read_statement("You may do the steps in any order.").right_answers, RightAnswers::one);
}

TEST(Statement, WhatCannotBeReadIsNamed) {
  EXPECT_THAT(refusal_of_import(" \n"), HasSubstr("saved: it is empty"));
  EXPECT_THAT(refusal_of_import("예제 입력 1\n3\n"), HasSubstr("an input but no output"));
  EXPECT_THAT(refusal_of_import("a\tresult\n[1, ..., 9]\t3\n"),
              HasSubstr("[1, ..., 9] of example 1"));
  EXPECT_THAT(refusal_of_import("a\tb\tresult\n1\t3\n"), HasSubstr("one value for each of a, b"));
  std::string deep = "<html>";
  for (int i = 0; i < 100'000; ++i) deep += "<div>";
  EXPECT_THAT(refusal_of_import(deep), HasSubstr("nested too deeply"));
  EXPECT_THAT(refusal_of_import("{\"a\":" + std::string(100'000, '[')),
              HasSubstr("nested too deeply"));
  EXPECT_THAT(refusal_of_import("{\"tests\": [}"), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal_of_import("{\"name\": \"a\"}"), HasSubstr("no list of 'tests'"));
  EXPECT_THAT(refusal_of_import(R"({"tests": [], "input": {"type": "file", "fileName": "../a"}})"),
              HasSubstr("not the plain name"));
}

TEST(Companion, ItsTextStaysTextInAnOrdinaryProblem) {
  const ImportedProblem sent =
      read_companion_json(R"({"name": "../A: \"B\"\nreference: x", "url": "", "timeLimit": 1500,
        "memoryLimit": 256, "input": {"type": "file", "fileName": "a.in"},
        "tests": [{"input": "1\r\n", "output": "2"}]})")
          .at(0);
  EXPECT_EQ(sent.id(), "a-b-reference-x");
  const Scratch scratch;
  EXPECT_THAT(write_problem(sent, scratch.path()),
              ElementsAre("problem.yaml", "samples/1.ans", "samples/1.in"));
  const Problem problem = read_native_problem(scratch.path(), std::nullopt, GRADER_SOURCE_DIR);
  EXPECT_EQ(problem.title.en, "../A: \"B\"\nreference: x");
  EXPECT_EQ(problem.time_limit, 1500ms);
  EXPECT_EQ(problem.memory_limit, mebibytes(256));
  EXPECT_EQ(problem.conventions.input_file, "a.in");

  EXPECT_THAT(write_problem(sent, scratch.path()), ElementsAre());
  scratch.write("samples/1.in", "mine");
  fs::remove(scratch.path() / "problem.yaml");
  EXPECT_THROW(write_problem(sent, scratch.path()), InputError);
  EXPECT_EQ(open_file(scratch.path() / "samples/1.in").text(), "mine");
  EXPECT_FALSE(is_file(scratch.path() / "problem.yaml"));
}

TEST(Statement, AProgramsSampleMayLookLikeAnAssignment) {
  for (const char* text :
       {"Examples\nInput\nx=3\nOutput\n3\n", "Examples\nInput\nCopy\nx=3\nOutput\nCopy\n3\n",
        "time limit per test1 second\nConstraints: small\nExamples\ninput\nx=3\noutput\n3\n",
        "Input\nThe only line holds an equation.\nOutput\nIts root.\nExample\nInput:\nx=3\n\n"
        "Output:\n3\n",
        "## Examples\n\nInput\n\n```\nx=3\n```\n\nOutput\n\n```\n3\n```\n"}) {
    const ImportedProblem problem = read_statement(text);
    EXPECT_FALSE(problem.signature) << text;
    EXPECT_THAT(problem.samples, ElementsAre(Sample{"x=3", "3"})) << text;
  }
  for (const char* text : {"Example 1:\nInput\nx = 3\nOutput\n3\n", "Input:\nx=3\nOutput: 3\n",
                           "Do not read stdin.\nInput: x=3\nOutput: 3\n"})
    EXPECT_THAT(read_statement(text).samples, ElementsAre(Sample{"3\n", "3\n"})) << text;
}

TEST(Statement, ExamplesThatAreNoPlainCallAreRefused) {
  for (const char* example :
       {"https://leetcode.com/problems/a/\nInput\n\"sum\"\n[[1]]\nOutput\n[1]",
        "Input: f = function half(n) { return n / 2; }\nOutput: 1",
        "Input: all = [x => x + 1], x = 4\nOutput: 5", "Input: o = {\"a\": 1}\nOutput: false",
        "Input: n = 1\nOutput: {\"value\": 1}", "Input:\np = Promise.resolve(2)\nOutput: 2"})
    EXPECT_THAT(refusal_of_import(example), HasSubstr("not a plain call")) << example;
  EXPECT_THAT(refusal_of_import("Note that at is not passed.\nInput: a = [1], at = 0\nOutput: 1"),
              HasSubstr("`at` is no argument"));
  EXPECT_EQ(refusal_of_import("Input: s = \"({a: =>\", t = '(', u = {1, 2}\nOutput: \"(\""),
            "(accepted)");
}

TEST(Statement, AClassHasAtMostAHundredMethods) {
  const auto calling = [](int count) {
    std::string names = "Input\n[\"A\"";
    std::string lists = "]\n[[]";
    std::string results = "]\nOutput\n[null";
    for (int i = 0; i < count; ++i) {
      names += fmt::format(",\"m{}\"", i);
      lists += ",[]";
      results += ",1";
    }
    return names + lists + results + "]\n";
  };
  EXPECT_EQ(read_statement(calling(100)).signature.value().methods.size(), 100U);
  EXPECT_THAT(refusal_of_import(calling(101)), HasSubstr("at most 100 methods"));
}

}  // namespace
}  // namespace grader
