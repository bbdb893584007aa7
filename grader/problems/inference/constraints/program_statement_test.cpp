#include "problems/inference/constraints/infer_for_tests.hpp"

namespace grader::statement_tests {
namespace {

TEST(KoreanProgram, NamesPlainValuesInTheStorysOrder) {
  EXPECT_EQ(
      stated(
          "정수 w와 정수 h가 주어질 때, 넓이를 구하세요.\n## 제한사항\n- 1 ≤ h ≤ 9\n- 2 ≤ w ≤ 70\n",
          {"30\n4\n"}),
      "- line: {w: 2..70} - line: {h: 1..9}");
}

TEST(Program, ReadsPastAHeaderThatNamesTheStreams) {
  EXPECT_EQ(stated("A. Boxes\n\ninput\n\nstandard input\n\noutput\n\nstandard output\n\nPack.\n\n"
                   "Input\n\nThe first line contains integers n, i, a_1, a_2 (1 <= i <= n <= 9, 0 "
                   "<= a_j <= 5).\n\nOutput\n",
                   {"7 6 5 5\n"}),
            "- line: {n: 1..9, i: 1..n, a_1: 0..5, a_2: 0..5}");
}

TEST(Program, TiesAStringToItsLength) {
  const std::string start = "Input\nThe first line contains n (1 <= n <= 80).\n";
  EXPECT_THAT(infer(start + "The next line contains the beads s.\n", {"4\nRGGB\n"}).lines,
              HasSubstr("{name: s, length: n,"));
  EXPECT_EQ(stated(start + "The next line contains a string s of length n, consisting of the "
                           "characters '.' (free space) and '#' (wall).\n",
                   {"4\n.##.\n"}),
            "- line: {n: 1..80} - string: {name: s, length: n, alphabet: \".#\"}");
}

TEST(Program, ReadsTotalsOfLengthsAndProducts) {
  const std::string cases =
      "Input\nThe first line contains t (1 <= t <= 10^4) — the number of test cases.\n";
  const std::string words =
      cases + "Each test case contains a string s (1 <= |s| <= 10^5) of lowercase letters.\n";
  for (const char* total : {"The total length of all strings s doesn't exceed 10^5.",
                            "The total length of strings across all testcases is at most 10^5."})
    EXPECT_THAT(infer(words + total, {"2\nabcd\nxyz\n"}).lines, HasSubstr("total: {len(s): 10^5}"));
  EXPECT_THAT(infer(cases + "The only line of each test case contains n and m (1 <= n, m <= "
                            "1000).\nIt is guaranteed that the sum "
                            "of n * m over all test cases does not exceed 10^6.",
                    {"3\n4 5\n7 6\n9 9\n"})
                  .lines,
              HasSubstr("total: {n*m: 10^6}"));
  const auto unread = infer_from_statement(words + "The total weight of the file is at most 10^5.",
                                           {"2\nabcd\nxyz\n"}, std::nullopt);
  ASSERT_TRUE(unread);
  EXPECT_FALSE(unread->has_stated_sizes);
}

TEST(Program, ReadsFurtherRulesInBrackets) {
  const std::string start = "Input\nThe first line contains n and k (1 <= n, k <= 50, ";
  EXPECT_THAT(infer(start + "k is even).", {"3 4\n"}).lines, HasSubstr("require: k % 2 == 0"));
  EXPECT_THAT(infer(start + "n + k = 7).", {"3 4\n"}).lines, HasSubstr("require: n+k == 7"));
  const std::string list = start +
                           "k <= 9).\nThe second line contains n integers p_1, ..., p_n (1 <= p_i "
                           "<= 9; p_i != p_j if i != j).\nFor 1 <= i < n, p_i is a door.";
  EXPECT_EQ(
      stated(list, {"3 4\n5 2 6\n"}),
      "- line: {n: 1..50, k: 1..9} - array: {name: p, length: n, values: 1..9, distinct: true}");
  const Found word = infer(start +
                               "k <= 9).\nThe second line contains a string s (|s| = n) consisting "
                               "of \\frac{n}{2} '(' and \\frac{n}{2} ')'.",
                           {"4 1\n(())\n"});
  EXPECT_THAT(word.lines, HasSubstr("length: n, alphabet: \"()\""));
  EXPECT_THAT(word.doubts, IsEmpty());
}

TEST(Program, ReadsKoreanProse) {
  EXPECT_EQ(stated("## 입력\n첫째 줄에 N과 K가 주어진다. (1 ≤ N, K ≤ 300,000)\n\n다음 N개의 줄에는 "
                   "돌의 무게 W_i와 값 V_i가 주어진다. "
                   "(0 ≤ W_i, V_i ≤ 100만)\n\n마지막 줄에는 K개의 가방의 용량이 주어진다. 용량은 "
                   "100보다 작거나 같은 자연수이다.\n## 출력\n",
                   {"2 2\n5 10\n100 100\n11 3\n"}),
            "- line: {N: 1..300000, K: 1..300000} - repeat: count: N each: - line: {W: 0..1000000, "
            "V: 0..1000000} "
            "- array: {name: a, length: K, values: 1..100}");
}

TEST(Program, TakesNoCharacterFromALineNumber) {
  EXPECT_THAT(stated("## 입력\n첫째 줄에 R과 C가 주어진다. (1 ≤ R, C ≤ 9)\n2번째 줄부터 R+1번째 "
                     "줄까지 '.'과 '#'으로 구성된 지도가 주어진다.\n",
                     {"2 4\n#..#\n.#..\n"}),
              HasSubstr("cells: \".#\"}"));
}

TEST(Program, ReadsCasesInTex) {
  EXPECT_EQ(stated(R"(## Input
The first line contains a single integer $t$ ($1 \le t \le 10^4$) — the number of test cases.

The first line of each test case contains two integers $n$ and $k$ ($1 \le k \le n \le 2 \cdot 10^5$).

The second line contains $n$ integers $a_1, a_2, \ldots, a_n$ ($|a_i| \le 10^{9}$).

It is guaranteed that the sum of $n$ over all test cases does not exceed $2 \cdot 10^5$.
## Output)",
                   {"2\n3 1\n1 2 3\n1 1\n-5\n"}),
            "- line: {t: 1..10^4} - repeat: count: t total: {n: 2*10^5} each: - line: {n: "
            "1..2*10^5, k: 1..n} "
            "- array: {name: a, length: n, values: -10^9..10^9}");
}

TEST(Program, ReadsAFormatBlock) {
  EXPECT_EQ(stated(R"(## Constraints
- 2 \leq N \leq 10^5
- 1 \leq Q \leq 1000
- 1 \leq L_i \leq R_i \leq N
- S is a string of length N consisting of lowercase English letters.
## Input
The input is given from Standard Input in the following format:
```
N Q
S
L_1 R_1
\vdots
L_Q R_Q
```
## Output)",
                   {"3 3\nabc\n1 2\n2 3\n1 1\n"}),
            "- line: {N: 2..10^5, Q: 1..1000} - string: {name: S, length: N, alphabet: a-z} - "
            "repeat: count: Q each: - line: {L: 1..N, R: L..N}");
}

TEST(Program, ReadsBoundsInEnglishWordsAndATree) {
  EXPECT_EQ(
      stated("Input\nThe first line contains an integer n, at most 100 000. n is at least 2.\n"
             "Each of the next n-1 lines contains three integers u, v and w (1 <= u, v <= n), an "
             "edge of the tree. "
             "w is between 1 and 50.\nOutput\n",
             {"4\n1 2 5\n3 2 7\n2 4 9\n"}),
      "- line: {n: 2..100000} - tree: {vertices: n, weights: 1..50}");
}

TEST(SamplesAlone, GiveAnArrayWithItsSigns) {
  const Found found = infer("", {"5\n1 -2 3 4 -1\n"});
  EXPECT_EQ(found.lines, "- line: {n: 1..10} - array: {name: a, length: n, values: -10..10}");
  EXPECT_FALSE(found.is_stated);
  EXPECT_THAT(found.doubts, Not(IsEmpty()));
  const auto untidy = infer_from_statement("", {"5 \r\n1 -2 3 4 -1 \r\n\r\n"}, std::nullopt);
  ASSERT_TRUE(untidy);
  EXPECT_EQ(untidy->basis, InferredInput::Basis::samples);
  EXPECT_THAT(untidy->yaml, HasSubstr("length: n, values: -10..10"));
}

TEST(SamplesAlone, GiveTheUsualLayouts) {
  const std::vector<std::pair<std::string, std::string>> layouts{
      {"2 4\n#..#\n.#..\n", "grid: {name: s, rows: n, cols: m, cells: \"#.\"}"},
      {"2 4\n1 0 0 1\n0 1 1 1\n", "grid: {name: a, rows: n, cols: m, values: 0..1}"},
      {"5 6\n1 2\n3 1\n2 4\n5 4\n3 5\n2 3\n", "graph: {vertices: n, edges: m, connected: true}"},
      {"5\n1 2\n3 1\n2 4\n5 4\n", "tree: {vertices: n}"},
      {"2\n3\n7 8 9\n4\n5 6 7 8\n",
       "count: t each: - line: {n: 1..10} - array: {name: a, length: n,"},
      {"11 2\n30 4\n7 9\n0 0\n", "until: \"0 0\" each: - line: {"},
      {"4\npush 7\npop\npush 12\nsize\n",
       "count: n each: - one_of: - line: {op: [pop]} - line: {op: [push], x: 1..50}"},
      {"5 3\n9 8 7 6 9\n1 3\n2 2\n4 5\n", "count: m each: - line: {x: 1..n, y: x..n}"},
      {"3\n2 10 20\n1 30\n4 1 2 3 4\n", "- line: {x: 1..10, a: {length: x, values: 1..100}}"}};
  for (const auto& [sample, layout] : layouts)
    EXPECT_THAT(infer("", {sample}).lines, HasSubstr(layout));
  EXPECT_EQ(infer("", {"4\n7\n6 8\n9 1 5\n12 7 4 4\n", "3\n9\n8 8\n7 7 7\n",
                       "5\n9\n8 8\n7 7 7\n6 6 6 6\n5 5 5 5 5\n"})
                .lines,
            "nothing");
}

}  // namespace
}  // namespace grader::statement_tests
