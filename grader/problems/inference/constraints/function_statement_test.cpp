#include <random>

#include "problems/inference/constraints/infer_for_tests.hpp"

namespace grader::statement_tests {
namespace {

TEST(KoreanFunction, ReadsChainsAndColumns) {
  EXPECT_EQ(stated("각 질의는 [s, e] 꼴입니다.\n## 제한사항\n- 1 ≤ arr의 길이 ≤ 100,000\n- -10^9 ≤ "
                   "arr의 원소 ≤ 10억\n"
                   "- 1 ≤ asks의 길이 ≤ 500\n- 0 ≤ s ≤ e < arr의 길이\n## 입출력 예\n",
                   {"[4,5,6]\n[[0,1],[2,2]]\n"}, "int[] arr, int[][] asks"),
            "- array: {name: arr, length: 1..100000, values: -10^9..10^9} - repeat: # asks count: "
            "1..500 each: "
            "- line: {s: 0..len(arr)-1, e: s..len(arr)-1}");
}

TEST(KoreanFunction, ReadsProse) {
  EXPECT_EQ(
      stated(
          "## 제한 조건\n- a와 b의 길이는 같습니다.\n- a는 길이 2 이상, 1,000 이하인 배열입니다.\n"
          "- a, b의 원소는 100만 이하인 자연수입니다.\n- a에는 중복된 값이 없습니다.\n- `k`는 0 "
          "이상 a의 길이 미만입니다.\n"
          "- s는 알파벳 소문자와 '_'로만 이루어져 있으며, 길이는 1 이상 20 이하입니다.\n",
          {"[1,2]\n[3,3]\n1\n\"a_b\"\n"}, "int[] a, int[] b, int k, string s"),
      "- array: {name: a, length: 2..1000, values: 1..1000000, distinct: true} "
      "- array: {name: b, length: len(a), values: 1..1000000} - line: {k: 0..len(a)-1} "
      "- string: {name: s, length: 1..20, alphabet: a-z_}");
}

TEST(KoreanFunction, LinksNounsToParameters) {
  EXPECT_EQ(
      stated("상자의 무게를 담은 배열 boxes가 매개변수로 주어집니다.\n## 제한사항\n"
             "- 상자의 수는 1개 이상 300개 이하입니다.\n- 상자의 무게는 5 이상 90 이하입니다.\n",
             {"[7,8]\n"}, "int[] boxes"),
      "- array: {name: boxes, length: 1..300, values: 5..90}");
}

TEST(KoreanFunction, ReadsKoreanColumnsSidesAndListedDigits) {
  EXPECT_EQ(
      stated("## 제한사항\n- 1 ≤ items의 길이 ≤ 9\n- items의 원소는 [무게, 가격] 형태입니다.\n- 1 "
             "≤ 무게 ≤ 40\n- 가격은 5 이상 70 이하입니다.\n"
             "- 표(map)의 행과 열의 길이는 2 이상 30 이하입니다.\n- map의 원소는 0 또는 "
             "1입니다.\n- 1 ≤ code의 길이 ≤ 8\n- code는 숫자 1, 3, 7로 이루어져 있습니다.\n",
             {"[[9,5]]\n[[0,1,1],[1,0,0]]\n\"13\"\n"}, "int[][] items, int[][] map, string code"),
      "- repeat: # items count: 1..9 each: - line: {무게: 1..40, 가격: 5..70} - grid: {name: map, "
      "rows: 2..30, cols: 2..30, values: 0..1} "
      "- string: {name: code, length: 1..8, alphabet: \"137\"}");
}

TEST(KoreanFunction, ReadsTheAlphabetBeforeAName) {
  EXPECT_EQ(stated("소괄호와 대괄호로 이루어진 문자열 s와 영대문자로 이루어진 문자열 t, 정수 big이 "
                   "주어질 때, 답을 return 하세요.\n## 제한사항\n- 1 ≤ s, t, big의 길이 ≤ 9\n",
                   {"\"()\"\n\"AB\"\n\"12\"\n"}, "string s, string t, string big"),
            "- string: {name: s, length: 1..9, alphabet: \"()[]\"} - string: {name: t, length: "
            "1..9, alphabet: A-Z} - string: {name: big, length: 1..9, alphabet: \"0-9\"}");
}

TEST(KoreanFunction, ReadsALegend) {
  const Found found = infer(
      "## 제한사항\n- 1 ≤ road의 길이 ≤ 9\n- road는 아래 문자들로 이루어져 있습니다.\n"
      "  - G : 풀\n  - W : 물\n  - R : 바위\n- k : 1 이상 5 이하\n",
      {"\"GW\"\n3\n"}, "string road, int k");
  EXPECT_EQ(found.lines, "- string: {name: road, length: 1..9, alphabet: GWR} - line: {k: 1..5}");
  EXPECT_THAT(found.doubts, IsEmpty());
}

TEST(KoreanFunction, GivesEachItemOfAShortArrayItsRange) {
  const std::string tuple =
      "- array: {name: box, length: 2, values: 1..500} - require: box[1] <= 9 - require: box[2] >= "
      "20 - line: {k: 1..3}";
  for (const std::string bounds : {"- box는 [w, h] 형태입니다.\n- 1 ≤ w ≤ 9\n- 20 ≤ h ≤ 500\n",
                                   "- 1 ≤ box[0] ≤ 9\n- 20 ≤ box[1] ≤ 500\n"})
    EXPECT_EQ(stated("## 제한사항\n- 1 ≤ k ≤ 3\n" + bounds, {"[4,30]\n2\n"}, "int[] box, int k"),
              tuple);
  EXPECT_THAT(
      infer("## 제한사항\n- 2 ≤ a의 길이 ≤ 50\n- 1 ≤ a[0] ≤ 9\n", {"[4,30]\n"}, "int[] a").lines,
      HasSubstr("length: 2..50"));
}

TEST(KoreanFunction, LinksNounsToTheColumnsThatTheyDefine) {
  EXPECT_EQ(
      stated(
          "## 제한사항\n- cars의 행의 개수(즉, 차의 수)는 1 이상 8 이하입니다.\n"
          "- cars[i][0]은 차가 도착한 시각, cars[i][1]은 차의 무게입니다.\n"
          "- 도착 시간은 0 이상 99 이하입니다.\n- 차의 무게는 5 이상 70 이하로 빈 차는 없습니다.\n",
          {"[[9,5]]\n"}, "int[][] cars"),
      "- repeat: # cars count: 1..8 each: - line: {x: 0..99, y: 5..70}");
}

TEST(KoreanFunction, NumbersVerticesOnlyIfTheSamplesReachBothEnds) {
  const std::string statement =
      "## 제한사항\n- 2 ≤ n ≤ 90\n- 1 ≤ links의 길이 ≤ 200\n"
      "- links의 원소 [u, v]는 u번 정점과 v번 정점을 잇는 간선을 뜻합니다.\n";
  EXPECT_THAT(stated(statement, {"3\n[[0,1],[2,1]]\n"}, "int n, int[][] links"),
              HasSubstr("{vertices: n, edges: 1..200, first: 0"));
  EXPECT_FALSE(infer(statement, {"3\n[[1,2]]\n"}, "int n, int[][] links").is_stated);
}

TEST(KoreanFunction, LeavesNothingOutOfADefinitionWithABound) {
  for (const std::string sentence :
       {"a의 원소는 상자의 무게이고 1 이상 9 이하입니다.",
        "a는 배열 형태로 주어지며, 각 원소는 1 이상 9 이하입니다.",
        "a는 정수로 이루어져 있으며, 각 원소는 1 이상 9 이하입니다.",
        "a의 원소는 배달이 끝난 날을 나타내며, 1 이상 9 이하입니다."}) {
    const Found found =
        infer("## 제한사항\n- a의 최소 길이는 2, 최대 길이는 7입니다.\n- " + sentence, {"[4,1]\n"},
              "int[] a");
    EXPECT_EQ(found.lines, "- array: {name: a, length: 2..7, values: 1..9}") << sentence;
    EXPECT_THAT(found.doubts, IsEmpty());
  }
}

TEST(KoreanFunction, SaysWhatItLeavesOut) {
  for (const std::string sentence :
       {"n은 제곱 수이며, 1 이상입니다.", "n은 s에 있는 숫자입니다.",
        "풀 수 있는 퍼즐만 주어집니다.", "정답이 100 이하인 경우만 입력으로 주어집니다.",
        "1 <= s 안의 자연수 <= 5", "n은 1 이상 (남은 상자 수 - 1) 이하입니다."}) {
    const Found found =
        infer("## 제한사항\n- 1 ≤ n, s의 길이 ≤ 9\n- s는 숫자로 이루어져 있습니다.\n- " + sentence,
              {"4\n\"12\"\n"}, "int n, string s");
    EXPECT_THAT(found.lines, HasSubstr("{name: s, length: 1..9,"));
    EXPECT_EQ(found.doubts, Strings{"this rule is left out: " + sentence});
  }
}

TEST(KoreanFunction, NamesALinkedRuleThatItDrops) {
  const std::string known =
      "상자의 무게 배열 a와 대문자로 이루어진 문자열 s가 주어집니다.\n## 제한사항\n"
      "- 1 ≤ a의 길이, s의 길이 ≤ 9\n- 1 ≤ a의 원소 ≤ 50\n- ";
  // A sample breaks the first two, a surer bound overrules the third, and no tree is described.
  for (const std::string sentence :
       {"상자의 무게는 모두 다릅니다.", "상자의 무게는 1 이상 3 이하입니다.",
        "상자의 무게는 1 이상 20 이하입니다.", "a는 트리의 부모를 나타냅니다."})
    EXPECT_EQ(infer(known + sentence, {"[4,4]\n\"AB\"\n"}, "int[] a, string s").doubts,
              Strings{"this rule is left out: " + sentence});
  EXPECT_THAT(infer(known, {"[4,4]\n\"ab\"\n"}, "int[] a, string s").doubts,
              Contains(HasSubstr("left out: 상자의 무게 배열 a와 대문자로")));
}

TEST(KoreanFunction, NamesAStorysTreeThatItCannotDescribe) {
  const Found found = infer(
      "마을은 트리 모양입니다.\n## 제한사항\n- 2 ≤ n ≤ 9\n- e의 길이 = n - 1\n"
      "- e의 원소는 [u, v] 형태입니다.\n- 1 ≤ u < v ≤ n\n",
      {"3\n[[1,2],[2,3]]\n"}, "int n, int[][] e");
  EXPECT_EQ(found.doubts, Strings{"this rule is left out: 마을은 트리 모양입니다."});
}

TEST(KoreanFunction, GivesTheOnlyUnclaimedBoundToTheOnlyNumberWithoutOne) {
  const auto with = [](const std::string& rest) {
    return infer("## 제한사항\n- 1 ≤ a의 길이 ≤ 9\n" + rest, {"[4,6]\n2\n"}, "int[] a, int k");
  };
  const std::string k = "- 1 ≤ k ≤ 5\n";
  for (const std::string bound : {"높이는 3 이상 70 이하입니다.", "3 <= 탑의 높이 <= 70"}) {
    const Found found = with(k + bound);
    EXPECT_THAT(found.lines, HasSubstr("values: 3..70"));
    EXPECT_TRUE(found.is_stated);
    EXPECT_EQ(found.doubts,
              Strings{"this rule is assumed to be about a[i], which has no other bound: " + bound});
  }
  for (const std::string& unsure :
       Strings{"3 ≤ 높이 ≤ 70", k + "3 ≤ 높이 ≤ 70\n- 2 ≤ 너비 ≤ 80", k + "5 ≤ 높이 ≤ 70",
               k + "3 ≤ 높이의 합 ≤ 70", k + "3 ≤ 정답 ≤ 70", k + "3 ≤ a[0] ≤ 70",
               k + "3 ≤ 방법의 수 ≤ 70", k + "색은 3개 이상 70개 이하입니다."}) {
    const Found found = with(unsure);
    EXPECT_THAT(found.lines, HasSubstr("values: 1..20")) << unsure;
    EXPECT_THAT(found.doubts, Not(Contains(HasSubstr("assumed to be about")))) << unsure;
  }
}

TEST(KoreanFunction, ReadsNounsAndProductsInAChain) {
  EXPECT_THAT(
      stated("## 제한사항\n- 1 ≤ t의 길이 ≤ 9\n- t의 원소는 [상자 무게, 상자 가격] 형태입니다.\n"
             "- 1 ≤ 무게 ≤ 30\n- 5 ≤ 가격 ≤ 800\n",
             {"[[2,7]]\n"}, "int[][] t"),
      HasSubstr("{x: 1..30, y: 5..800}"));
  EXPECT_EQ(stated("## 제한사항\n- 1 ≤ n, m ≤ 90\n- 4 ≤ n x m ≤ 500\n", {"2\n3\n"}, "int n, int m"),
            "- line: {n: 1..90, m: 1..90} - require: 4 <= n*m - require: n*m <= 500");
}

TEST(KoreanFunction, ReadsPairsInRoundBracketsAndSharedTuples) {
  EXPECT_EQ(
      stated("## 제한사항\n- 1 ≤ n ≤ 9\n- t는 n x 2 크기의 배열입니다.\n- 각 행은 (p, q)입니다.\n"
             "- 3 ≤ p < q ≤ 40\n",
             {"1\n[[4,7]]\n"}, "int n, int[][] t"),
      "- line: {n: 1..9} - repeat: # t count: n each: - line: {p: 3..39, q: p+1..40}");
  EXPECT_EQ(
      stated("## 제한사항\n- a와 b는 점을 나타내며 [p, q] 형태입니다.\n- 0 ≤ p, q ≤ 8\n",
             {"[1,2]\n[3,4]\n"}, "int[] a, int[] b"),
      "- array: {name: a, length: 2, values: 0..8} - array: {name: b, length: 2, values: 0..8}");
}

TEST(KoreanFunction, DoubtsColumnsIfTheWidthMayVary) {
  const Found found =
      infer("## 제한사항\n- 2 ≤ a의 길이 ≤ 50\n- 1 ≤ a의 원소 ≤ 9\n- 3 ≤ a[1] ≤ 9\n", {"[4,5]\n"},
            "int[] a");
  EXPECT_FALSE(found.is_stated);
  EXPECT_THAT(found.doubts, Contains("this rule is left out: 2 <= a의 길이 <= 50"));
}

TEST(KoreanFunction, LeavesOutTheSideOfAnUnknownSquare) {
  EXPECT_THAT(infer("## 제한사항\n- 마당은 K 크기의 정사각형입니다.\n", {"2\n"}, "int n").doubts,
              Contains(HasSubstr("left out: 마당은")));
}

TEST(KoreanFunction, KeepsArraysParallelAndTablesRectangular) {
  EXPECT_THAT(infer("## 제한사항\n- 상자의 수(a, b의 길이)는 1 이상 50 이하입니다.\n",
                    {"[1,2]\n[3,4]\n", "[1,2,3]\n[4,5,6]\n"}, "int[] a, int[] b")
                  .lines,
              "- array: {name: a, length: 1..50, values: 1..10} - array: {name: b, length: len(a), "
              "values: 1..20}");
  const Found table = infer(
      "## 제한사항\n- 1 ≤ t의 길이, t의 열의 길이 ≤ 9\n- t의 원소는 서로 다릅니다.\n- 1 ≤ t[i][j] "
      "≤ 9\n",
      {"[[1,2],[3,4],[5,6]]\n"}, "int[][] t");
  EXPECT_THAT(table.lines, HasSubstr("{length: 2, values: 1..9}"));
  EXPECT_FALSE(table.is_stated);
}

TEST(KoreanFunction, ReadsATotalOfLengthsByItsNouns) {
  EXPECT_THAT(infer("이름이 담긴 배열 names가 주어집니다.\n## 제한사항\n- 전체 이름 길이의 합은 "
                    "500 이하입니다.\n",
                    {"[\"ab\",\"c\"]\n"}, "string[] names")
                  .lines,
              HasSubstr("total: {len(s): 500}"));
}

TEST(KoreanFunction, TakesNoBoundFromAnswersCasesOrSubtasks) {
  const Found found = infer(
      "## 제한사항\n- 1 ≤ n ≤ 1,000\n- n이 50 이하인 경우 0을 return 합니다.\n- a의 짝수의 개수는 "
      "3 이하입니다.\n"
      "- 정답은 1 이상 9 이하입니다.\n## 정확성 테스트 케이스 제한 사항\n- 1 ≤ n ≤ 10\n",
      {"3\n[1,2]\n"}, "int n, int[] a");
  EXPECT_THAT(found.lines, HasSubstr("{n: 1..1000}"));
  EXPECT_FALSE(found.is_stated);
  EXPECT_THAT(found.doubts, Contains("the range of len(a) is a guess"));
  EXPECT_THAT(found.doubts, Contains("the range of a[i] is a guess"));
  EXPECT_THAT(found.doubts, Contains(HasSubstr("짝수의 개수")));
}

TEST(EnglishFunction, ReadsArraysAndSaysWhatItLeavesOut) {
  const Found found = infer(
      "Example 1:\nInput: nums = [1,5], k = 2\n\n**Constraints:**\n- `2 <= nums.length <= 10^5`\n"
      "- -2^31 <= nums[i] <= 2^31 - 1\n- 1 <= k <= nums.length\n- All the integers of nums are "
      "unique.\n"
      "- nums is sorted in ascending order.\n- There is always exactly one answer.\n",
      {"[1,5]\n2\n"}, "int[] nums, int k");
  EXPECT_EQ(found.lines,
            "- array: {name: nums, length: 2..10^5, values: -2^31..2^31-1, distinct: true, sorted: "
            "true} - line: {k: 1..len(nums)}");
  EXPECT_TRUE(found.is_stated);
  EXPECT_EQ(found.doubts, Strings{"this rule is left out: There is always exactly one answer."});
}

TEST(EnglishFunction, ReadsGridsByTheirAliases) {
  EXPECT_EQ(stated("Constraints:\n- m == grid.length\n- n == grid[i].length\n- 1 <= m, n <= 300\n- "
                   "grid[i][j] is '0' or '1'.\n"
                   "- 0 <= r < m\n",
                   {"[[\"1\",\"0\"]]\n0\n"}, "string[][] grid, int r"),
            "- grid: {name: grid, rows: {m: 1..300}, cols: 1..300, cells: \"01\", spaced: true} - "
            "line: {r: 0..m-1}");
}

TEST(EnglishFunction, ReadsWordsAndPairs) {
  EXPECT_EQ(
      stated("Each spans[i] = [start_i, end_i].\n\nConstraints:\n- 1 <= words.length <= 50\n- 0 <= "
             "words[i].length <= 9\n"
             "- words[i] consists of only lowercase English letters and digits.\n- 1 <= "
             "spans.length <= 10⁴\n"
             "- spans[i].length == 2\n- 0 <= start_i < end_i <= 5 * 10^4\n- mode is either \"up\" "
             "or \"down\".\n",
             {"[\"ab\",\"c1x\"]\n[[1,3]]\n\"up\"\n"}, "string[] words, int[][] spans, string mode"),
      "- repeat: # words count: 1..50 each: - string: {length: 0..9, alphabet: a-z0-9} - repeat: # "
      "spans count: 1..10^4 "
      "each: - line: {start: 0..5*10^4-1, end: start+1..5*10^4} - line: {mode: [up, down]}");
}

TEST(Function, ReadsConstraintsOnTheirHeadingsLineButNotBelowTheExamples) {
  EXPECT_EQ(
      stated("## Examples\n## Notes\n1 <= n <= 3\nConstraints: 1 <= n <= 40\n", {"2\n"}, "int n"),
      "- line: {n: 1..40}");
  EXPECT_FALSE(infer("## Examples\n## Notes\n1 <= n <= 3\n", {"2\n"}, "int n").is_stated);
}

TEST(Function, WidensWhatASampleContradictsAndKeepsToTheType) {
  const Found found = infer("Constraints:\n- 1 <= n <= 10^12\n", {"0\n"}, "int n");
  EXPECT_EQ(found.lines, "- line: {n: 0..2147483647}");
  EXPECT_FALSE(found.is_stated);
  EXPECT_THAT(found.doubts, Contains(HasSubstr("a sample has n = 0")));
  EXPECT_EQ(infer("", {"\"x\"\n"}, "int n").lines, "nothing");
}

TEST(Function, TakesAStatedBoundOverTheTypeOfSmallExamples) {
  Signature signature = taking("int n, int m, int k");
  signature.is_inferred = true;
  const auto inferred = infer_from_statement("Constraints:\n- 1 <= n <= 10^10\n- 1 <= m <= 2^31\n",
                                             {"1\n2\n2000000000\n"}, signature);
  ASSERT_TRUE(inferred);
  EXPECT_THAT(inferred->yaml, HasSubstr("{n: 1..10^10, m: 1..2147483647, k: 1..2147483647}"));
}

TEST(EnglishFunction, ReadsLinkedLists) {
  EXPECT_EQ(
      stated("Constraints:\n- The number of the nodes in the linked list is sz.\n- 1 <= k <= sz "
             "<= 70\n- -8 <= Node.val <= 8\n- a.length == 1\n- 0 <= a[i] <= 99\n",
             {"[1,2]\n1\n[3]\n"}, "ListNode head, int k, int[] a"),
      "- array: {name: head, length: 1..70, values: -8..8} - line: {k: 1..len(head)} - array: "
      "{name: a, length: 1, values: 0..99}");
}

TEST(EnglishFunction, TakesNoLengthOfATextFromItsWords) {
  EXPECT_THAT(infer("Constraints:\n- 1 <= s.length <= 900\n- The number of words in s is in the "
                    "range [1, 30].\n",
                    {"\"a b\"\n"}, "string s")
                  .lines,
              HasSubstr("length: 1..900"));
}

TEST(AnyText, GivesADescriptionThatHoldsOrNone) {
  const Strings pieces = split_at(
      "n|a|a_i|a[i]|s|(|)|[|]|<=|<|=|!=|-|*|^|/|,|.|\n|1|0|100|10^99|의 길이|의 "
      "원소|는|이상|이하|의 합|의 배수|"
      "첫째 줄에|개의 줄|주어진다|sum of|is|between|and|lines|'|\"|\\frac{|}|min(|중 "
      "하나|소문자|이루어|\xff|\n## 입력\n|\nConstraints:\n",
      '|');
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed,cert-*): to be repeatable
  for (int round = 0; round < 150; ++round) {
    std::string text = round % 3 == 0
                           ? "## 입력\n첫째 줄에 n이 주어진다. 둘째 줄에 a_i가 주어진다.\n"
                           : "Constraints:\n";
    for (int i = 0; i < 80; ++i)
      text += pieces[random() % pieces.size()] + (random() % 3 == 0 ? "" : " ");
    const Found found = round % 3 == 0
                            ? infer(text, {"3\n4 5 6\n"})
                            : infer(text, {"2\n[1,2]\n\"ab\"\n"}, "int n, int[] a, string s");
    EXPECT_NE(found.lines, "nothing") << text;
  }
  for (const std::string piece : {"(", "1 <= n <= ", "\\text{", "n, ", "|", ". (", "가"}) {
    std::string text = "Constraints:\n1 <= n <= 7\n";
    for (int i = 0; i < 1000; ++i) text += piece;
    EXPECT_EQ(infer(text + "\n" + std::string(std::size_t{4} << 20, '('), {"2\n"}, "int n").lines,
              "- line: {n: 1..7}");
  }
}

}  // namespace
}  // namespace grader::statement_tests
