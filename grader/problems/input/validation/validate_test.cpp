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
