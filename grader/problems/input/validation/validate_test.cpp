#include "problems/input/validation/validate.hpp"

#include <gmock/gmock.h>

#include "problems/input/parsing/examples_for_tests.hpp"

namespace grader::input {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

struct Case {
  const char* text;
  const char* place;  ///< null if it is valid
  const char* rule = "";
};

void expect(const std::string& elements, const std::vector<Case>& cases,
            const std::vector<Argument>* arguments = nullptr) {
  const Description description = described(elements, arguments);
  for (const Case& each : cases) {
    const auto violation = validate(description, each.text).violation;
    const std::string found =
        violation ? fmt::format("{}:{} {}", violation->line, violation->column, violation->rule.en)
                  : "valid";
    EXPECT_THAT(found,
                AllOf(StartsWith(each.place == nullptr ? "valid" : each.place + std::string(" ")),
                      HasSubstr(each.rule)))
        << elements << '\n'
        << each.text;
  }
}

TEST(Validate, TakesNoRemainderOfZero) {
  expect("line: {a: -9..9, b: -9..9}, require: a % b == 0",
         {{"6 -2\n", nullptr}, {"7 -2\n", "1:3"}, {"7 0\n", "1:3"}});
}

TEST(Validate, IsStrictAboutLayout) {
  expect("line: {a: -9..9, b: 0..a}",
         {{"5 3\n", nullptr},
          {"5 6\n", "1:3", "b is 6, but must be at most a = 5 (p.yaml:1)"},
          {"-10 0\n", "1:1", "at least -9"},
          {"5 3", "1:4", "a line end"},
          {"5 3 \n", "1:4", "a space at the end"},
          {"5  3\n", "1:2", "more than one space"},
          {"5\t3\n", "1:2", "a tab"},
          {" 5 3\n", "1:1"},
          {"5\n3\n", "1:2", "expected b"},
          {"5 3\n\n", "2:1", "blank line"},
          {"5 3\n7\n", "2:1", "end of the input"},
          {"", "1:1", "expected a"},
          {"05 3\n", "1:1", "needless"},
          {"+5 3\n", "1:1", "plain integer"},
          {"5 -0\n", "1:3", "needless"},
          {"5.0 3\n", "1:1", "plain integer"},
          {"5 3\r\n", "1:4", "carriage return"},
          {"18446744073709551621 3\n", "1:1", "out of range"},
          {"\x1b[1m 3\n", "1:1", "\\x1b"}});
}

TEST(Validate, ReadsRealsExactly) {
  expect("line: {x: {values: 0.1..0.3, decimals: 2}}", {{"0.3\n", nullptr},
                                                        {"0.10\n", nullptr},
                                                        {"0.31\n", "1:1", "at most 0.3"},
                                                        {"0.100\n", "1:1", "2 decimal places"},
                                                        {"2e-1\n", "1:1"},
                                                        {".2\n", "1:1"},
                                                        {"nan\n", "1:1"}});
}

TEST(Validate, ChecksArrays) {
  expect("line: {n: 0..5}, array: {name: a, length: n, values: 1..9, sorted: true, distinct: true}",
         {{"0\n\n", nullptr},
          {"3\n1 2 9\n", nullptr},
          {"3\n1 2\n", "2:1", "len(a) is 2, but must be n = 3"},
          {"2\n1 2 3\n", "2:4", "a line end"},
          {"3\n1 3 2\n", "2:5", "sorted"},
          {"3\n1 3 3\n", "2:5", "distinct"}});
  expect("array: {length: 1..5, permutation: true}",
         {{"2 3 1\n", nullptr}, {"2 4 1\n", "1:3", "at most"}, {"2 2 1\n", "1:3"}});
}

TEST(Validate, CountsCharactersNotBytes) {
  expect("string: {name: s, length: 1..3, alphabet: 가-힣 a}",
         {{"한 글\n", nullptr},
          {"한글x\n", "1:3", "'x'"},
          {"한글한글\n", "1:1", "len(s) is 4"},
          {"a \n", "1:2", "space"},
          {"\xff\n", "1:1", "\\xff"}});
}

TEST(Validate, ChecksRepeats) {
  expect("line: {t: 1..9}, repeat: {count: t, total: {n: 10}, each: {line: {n: 1..9}}}",
         {{"2\n5\n5\n", nullptr},
          {"3\n5\n6\n1\n", "3:1", "the sum of n is 11"},
          {"3\n1\n1\n", "4:1", "expected n"}});
  expect(
      "repeat: {count: 1..2, until: '0', each: {line: {n: 1..9}}}",
      {{"4\n0\n", nullptr}, {"4\n", "2:1", "closing line"}, {"1\n2\n3\n0\n", "4:1", "at most 2"}});
  expect("one_of: [line: {op: [add], x: 1..5}, line: {op: [pop]}]",
         {{"pop\n", nullptr}, {"add 6\n", "1:5", "at most 5"}, {"get\n", "1:1", "no alternative"}});
  expect("line: {a: 1..9, b: 1..9}, require: a < b",
         {{"1 2\n", nullptr}, {"2 2\n", "1:3", "a < b"}});
}

TEST(Validate, ChecksTheGuaranteesOfGrids) {
  expect("grid: {rows: 2, cols: 3, cells: \".#SE\", route: {from: S, to: E, through: .}}",
         {{"S#E\n...\n", nullptr},
          {"#S#\n.#E\n", "1:2", "no route"},
          {"S.E\n.S.\n", "2:2", "`S` cells"},
          {"S..\n...\n", "1:1", "`E` cells"},
          {"S.E\n..\n", "2:1", "must be 3"},
          {"S.E\n.x.\n", "2:2", "'x'"}});
  expect("grid: {rows: 2, cols: 2, cells: \"01\", route: {through: 1}}",
         {{"11\n01\n", nullptr},
          {"01\n11\n", "1:1", "no route"},
          {"10\n01\n", "1:1", "no route"},
          {"11\n10\n", "1:1"}});
  expect("grid: {rows: 2, cols: 3, values: 0..1, regions: {of: 1, size: 1..2, count: 2..}}",
         {{"1 0 1\n0 1 0\n", nullptr},
          {"1 0 1\n0 1 1\n", "1:5", "is 3"},
          {"1 1 0\n0 0 0\n", "1:1", "at least 2"}});
}

TEST(Validate, ChecksGraphs) {
  const std::string start = "line: {n: 1..9, m: 0..9}, graph: {vertices: n, edges: m, ";
  expect(start + "connected: true}", {{"3 2\n1 2\n3 2\n", nullptr},
                                      {"3 2\n1 2\n2 1\n", "3:1", "repeated"},
                                      {"3 2\n1 2\n3 3\n", "3:1", "itself"},
                                      {"4 3\n1 2\n2 3\n3 1\n", "2:1", "to vertex 4"},
                                      {"2 1\n1 3\n", "2:3", "no vertex 3"},
                                      {"2 1\n0 1\n", "2:1"}});
  expect(start + "directed: true, acyclic: true}",
         {{"3 3\n1 2\n2 3\n1 3\n", nullptr}, {"3 3\n1 2\n2 1\n2 3\n", "2:1", "cycle"}});
  expect(start + "directed: true, connected: from-first}",
         {{"2 2\n1 2\n2 1\n", nullptr}, {"2 1\n2 1\n", "2:1", "to vertex 2"}});
  expect(start + "directed: true, connected: strongly}", {{"2 1\n1 2\n", "2:1", "from vertex 2"}});
  expect(start + "format: adjacency}", {{"3 1\n1 3\n0\n1 1\n", nullptr},
                                        {"3 1\n1 3\n0\n0\n", "2:3", "missing"},
                                        {"3 2\n1 3\n0\n1 1\n", "2:1", "m = 2"}});
}

TEST(Validate, ChecksTrees) {
  const std::string start = "line: {n: 1..9}, tree: {vertices: n";
  expect(start + "}", {{"1\n", nullptr}, {"4\n1 2\n2 3\n3 1\n", "4:1", "cycle"}});
  expect(start + ", format: parents}",
         {{"1\n\n", nullptr}, {"3\n1 2\n", nullptr}, {"3\n3 1\n", "2:1", "smaller"}});
  expect(start + ", format: parents, root: 0}", {{"3\n3 0 2\n", nullptr},
                                                 {"3\n0 0 1\n", "2:1", "one root"},
                                                 {"4\n0 3 4 2\n", "2:7", "cycle"}});
  expect(start + ", format: adjacency, end: -1, weights: 1..9}",
         {{"2\n2 1 5 -1\n1 2 5 -1\n", nullptr},
          {"2\n2 1 5 -1\n1 2 6 -1\n", "2:3", "differs"},
          {"2\n1 2 5 -1\n1 2 5 -1\n", "3:1", "already"},
          {"2\n1 2 5\n2 1 5 -1\n", "2:6"}});
}

TEST(Validate, MatchesPatterns) {
  expect("line: {t: {pattern: '<00..23>:[0-5]\\d'}, d: {pattern: '<date>'}}",
         {{"23:59 2000-02-29\n", nullptr},
          {"24:00 2000-02-29\n", "1:2", "does not match the pattern"},
          {"00:00 1900-02-29\n", "1:16"},
          {"00:00 2023-04-31\n", "1:16"},
          {"00:0x 2023-04-30\n", "1:5", "'x'"}});
  expect("string: {pattern: '[a-z]{2,3}', length: 1..9}",
         {{"ab\n", nullptr}, {"a\n", "1:2"}, {"abcd\n", "1:4"}});
  expect("repeat: {count: 0..3, until: {pattern: '-\\d+'}, each: {line: {a: 0..9}}}",
         {{"1\n-77\n", nullptr}, {"1\n-\n", "2:1"}, {"-1\n1\n", "2:1"}});
}

TEST(Validate, ChecksConditionsOnLists) {
  const std::string list =
      "line: {n: 0..9}, array: {name: a, length: n, values: -9..99}, require: ";
  expect(list + "'abs(a[i] - a[i+1]) <= 2'",
         {{"0\n\n", nullptr}, {"3\n10 8 9\n", nullptr}, {"3\n10 8 11\n", "2:6", "i = 2"}});
  expect(list + "sum(a) == 5 and max(a) < 4", {{"2\n2 3\n", nullptr},
                                               {"2\n1 4\n", "2:3", "max(a) = 4"},
                                               {"2\n3 3\n", "2:3", "sum(a) = 6"}});
  expect(list + "'a[a[i]] == i'", {{"3\n2 1 3\n", nullptr}, {"3\n2 3 1\n", "2:3"}});
  expect(list + "'sofar(a[i]) >= 0'", {{"3\n2 -2 0\n", nullptr}, {"3\n2 -3 9\n", "2:3"}});
  expect(list + "'count(a[j] == a[i] for j) <= 2'",
         {{"3\n1 2 1\n", nullptr}, {"3\n1 1 1\n", "2:5"}});
  expect(list + "'count(prime(a)) == 1'", {{"3\n1 91 97\n", nullptr}, {"2\n2 3\n", "2:3"}});
  expect("line: {p: 1..9e18}, require: prime(p)",
         {{"2305843009213693951\n", nullptr}, {"3825123056546413051\n", "1:1"}});
  expect(
      "grid: {name: g, rows: 2, cols: 3, cells: ab}, require: \"count(g[i][j] == 'b' for i) == 1\"",
      {{"aba\nbab\n", nullptr}, {"aba\nbaa\n", "2:1", "j = 3"}});
  expect("line: {s: {length: 1..3, alphabet: ab}, w: [ab, b]}, require: \"s != w and s[1] != 'b'\"",
         {{"aa ab\n", nullptr}, {"ab ab\n", "1:4"}, {"ba b\n", "1:4"}});
}

TEST(Validate, ChecksTheColumnsOfARepeat) {
  const std::string rows = "repeat: {count: 3, each: {line: {x: 1..9, y: 1..9}}";
  expect(rows + ", distinct: [x, y]}",
         {{"1 2\n2 1\n3 3\n", nullptr}, {"1 2\n2 1\n3 2\n", "3:3", "values of y"}});
  expect(rows + ", distinct: [[x, y]]}",
         {{"1 2\n1 1\n2 2\n", nullptr}, {"1 2\n1 2\n2 2\n", "2:1"}});
  expect(rows + ", sorted: [-x, y]}",
         {{"2 2\n2 3\n1 1\n", nullptr}, {"2 3\n2 2\n1 1\n", "2:1", "sorted"}});
  expect(rows + "}, require: 'distinct(x, y) == 6'",
         {{"1 2\n3 4\n5 6\n", nullptr}, {"1 2\n3 4\n5 3\n", "3:3"}});
  expect("repeat: {count: 2, index: r, each: {array: {length: r, values: r..9}}}",
         {{"1\n2 2\n", nullptr}, {"1\n2\n", "2:1"}, {"1\n1 2\n", "2:1"}});
  // The first alternative reads x before it fails.
  expect(
      "repeat: {count: 2, each: {one_of: [line: {x: 1..9, op: [a]}, line: {y: 1..9, op: [b]}]}}, "
      "require: sum(x) == 1 and len(op) == 2",
      {{"1 a\n5 b\n", nullptr}, {"1 a\n5 a\n", "2:3", "sum(x) = 6"}});
}

TEST(Validate, ChecksBinaryTreesAndForests) {
  const std::string start = "line: {n: 1..9}, tree: {vertices: n, format: ";
  expect(start + "children}", {{"3\n-1 3\n-1 -1\n2 -1\n", nullptr},
                               {"2\n2 2\n-1 -1\n", "2:3", "a parent already"},
                               {"2\n-1 -1\n1 -1\n", "2:1", "to vertex 2"},
                               {"3\n-1 -1\n3 -1\n2 -1\n", "4:1", "cycle"}});
  expect(start + "children, labelled: true, first: A, root: any}",
         {{"2\nB . A\nA . .\n", nullptr}, {"2\nB . C\nA . .\n", "2:5", "no vertex C"}});
  expect(start + "parents, root: 0, roots: 1..2, weights: 1..9}",
         {{"3\n0 0\n3 5\n0 0\n", nullptr},
          {"3\n0 0\n0 0\n0 0\n", "2:1", "roots is 3"},
          {"1\n0 1\n", "2:3", "must be 0"},
          {"3\n0 0\n3 1\n2 1\n", "4:1", "cycle"}});
}

TEST(Validate, ChecksMatricesWeightsAndRoutes) {
  const std::string start = "line: {n: 1..9}, graph: {vertices: n, ";
  expect(start + "format: matrix, weights: 1..9, connected: true}",
         {{"2\n0 5\n5 0\n", nullptr},
          {"2\n0 5\n4 0\n", "3:1", "differs"},
          {"2\n1 5\n5 0\n", "2:1", "diagonal"},
          {"2\n0 0\n0 0\n", "2:1", "connected"}});
  expect(start + "format: matrix, cells: NY, directed: true}",
         {{"2\nNY\nNN\n", nullptr}, {"2\nNY\nNY\n", "3:2", "itself"}, {"2\nN\nNN\n", "2:1"}});
  expect(
      start + "edges: 2, weights: {a: 1..3, b: 5..9}, distinct: true, rising: true, sorted: true}",
      {{"3\n1 2 1 5\n1 3 2 6\n", nullptr},
       {"3\n1 2 1 5\n1 3 2 5\n", "3:1", "weight"},
       {"3\n1 2 1 5\n3 1 2 6\n", "3:1", "lower"},
       {"3\n1 3 1 5\n1 2 2 6\n", "3:1", "sorted"},
       {"3\n1 2 1 4\n1 3 2 6\n", "2:7", "b[i]"}});
  expect(start + "edges: 2, directed: true}, require: 'route(1, n)'",
         {{"3\n1 2\n2 3\n", nullptr}, {"3\n1 2\n3 2\n", "1:1", "route(1, n)"}});
}

TEST(Validate, ReadsAFunctionsArguments) {
  const std::vector<Argument> arguments{{"g", Argument::Scalar::int32, 2},
                                        {"s", Argument::Scalar::string, 0}};
  expect("grid: {rows: {n: 1..3}, cols: n, values: 0..1}, string: {length: 0..n, alphabet: a-z}",
         {{"[[0,1],[1,1]]\n\"ab\"\n", nullptr},
          {"[ [0, 1], [1, 1] ]\n\"\\u0061\"\n", nullptr},
          {"[[0,1],[1]]\n\"\"\n", "1:9", "n = 2"},
          {"[[0,2],[1,1]]\n\"\"\n", "1:5", "g[i][j] is 2"},
          {"[[0]]\nab\n", "2:1", "double quotes"},
          {"[[0]]\n\"ab\"\n", "2:1", "len(s) is 2"},
          {"[[0]\n\"\"\n", "1:5"}},
         &arguments);
}

TEST(Validate, NotesWhichBoundsAreReached) {
  const Description description = described("line: {n: 1..9, k: 1..n}");
  EXPECT_THAT(validate(description, "5 5\n").reached, testing::ElementsAre(Bound{1, true}));
  EXPECT_THAT(validate(description, "9 2\n").reached, testing::ElementsAre(Bound{0, true}));
}

}  // namespace
}  // namespace grader::input
