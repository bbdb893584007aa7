#include <gmock/gmock.h>

#include "problems/input/parsing/examples_for_tests.hpp"

namespace grader::input {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Strings constraints_of(const std::string& elements) {
  Strings lines;
  for (const Message& line : described(elements).constraints) lines.push_back(line.en);
  return lines;
}

std::string fault_of(const std::string& elements,
                     const std::vector<Argument>* arguments = nullptr) {
  try {
    described(elements, arguments);
    return "(accepted)";
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Describe, ReadsNumbersAsPeopleWriteThem) {
  for (const char* bound :
       {"2000000", "2,000,000", "2_000_000", "2e6", "2.0e6", "2E+6", "2*10^6", "2 × 10**6",
        "min(2,000,000, 3e6)", "max(1, 2, 2e6)", "(4e6 + 1) / 2"}) {
    const Description description = described(fmt::format("line: {{n: 1 .. {}, k: 1..2}}", bound));
    EXPECT_EQ(span_of(description.variables[0], description.outer_bounds()).high, 2'000'000)
        << bound;
    EXPECT_EQ(description.variables.size(), 2);
  }
}

TEST(Describe, StatesTheConstraints) {
  EXPECT_THAT(constraints_of("line: {n: 1..2e5, m: n-1..n*(n-1)/2, x: 0.5..1e9}, array: {name: a, "
                             "length: n, values: -1e9..1e18, distinct: true}"),
              ElementsAre("1 ≤ n ≤ 200,000", "n - 1 ≤ m ≤ n × (n - 1) / 2",
                          "0.5 ≤ x ≤ 10^9, with at most 6 decimal places", "-10^9 ≤ a[i] ≤ 10^18",
                          "the values of a are all different"));
  EXPECT_THAT(constraints_of("line: {t: 1..9}, repeat: {count: t, total: {s: 1e6}, each: {string: "
                             "{name: s, length: 1..1e6, alphabet: a-z}}}"),
              ElementsAre("1 ≤ t ≤ 9", "1 ≤ len(s) ≤ 1,000,000",
                          "s consists of the characters `a-z`", "the sum of len(s) ≤ 1,000,000"));
}

TEST(Describe, TakesADifferenceForOneValue) {
  EXPECT_EQ(constraints_of("line: {n: 1..9, m: 100-n}").back(), "m = 100 - n");
}

TEST(Describe, KeepsTheArgumentsOfMinApart) {
  EXPECT_EQ(constraints_of("line: {n: 1..1,000, k: 0..min(n/2, 500)}").back(),
            "0 ≤ k ≤ min(n / 2, 500)");
  EXPECT_EQ(constraints_of("line: {n: &r 1..5,000, k: 0..min(n,  2,000)}").back(),
            "0 ≤ k ≤ min(n, 2,000)");
}

TEST(Describe, StatesEachAlternativeByItself) {
  EXPECT_THAT(
      constraints_of("one_of: [line: {op: [push], x: 1..9}, line: {op: [pop, top]}, string: "
                     "{length: 3, alphabet: a}]"),
      ElementsAre(
          "op can be push, and then 1 ≤ x ≤ 9", "op can be pop, top",
          "in form 3: the length of the string = 3; the string consists of the characters `a`"));
}

TEST(Describe, StatesPatternsAndConditions) {
  EXPECT_THAT(
      constraints_of("string: {name: s, pattern: '<A>', length: 1..9, rules: {A: 'a<A>?'}}"),
      ElementsAre("1 ≤ len(s) ≤ 9", "s matches the pattern `<A>` (`<A>` = `a<A>?`)"));
  EXPECT_THAT(
      constraints_of("repeat: {count: 3, sorted: -x, distinct: x, each: {line: {x: 1..9}}}, "
                     "require: 'x[i]>=abs(x[i+1]-2) or not (sum(x)>9 and i!=1)'"),
      ElementsAre("the number of repetitions = 3", "1 ≤ x ≤ 9",
                  "the repetitions are sorted by x, largest first",
                  "the values of x are all different",
                  "x[i] ≥ |x[i + 1] - 2| or (not (sum(x) > 9 and i ≠ 1)) for every i"));
}

TEST(Describe, NamesTheLineAndTheFix) {
  const std::map<std::string, std::string> faults{
      {"lien: {n: 1..9}", "line"},
      {"line: {n: 1..9}, array: {length: N, values: 1..9}", "'N' is not a number that was named"},
      {"line: {n: 1..}", "both ends"},
      {"line: {n: 1~9}", "such as 1..100"},
      {"line: {n:1..9}", "a space after"},
      {"line: {n: 1..2n}", "expected + - * / ^"},
      {"line: {n: 1..1e19}", "64 bits"},
      {"line: {n: 1..9}, line: {n: 1..9}", "already in use"},
      {"line: n", "names its values"},
      {"array: {length: 3}", "'values' is missing"},
      {"array: {length: 0.5..3, values: 1}", "whole number"},
      {"string: {length: 3, alphabet: z-a}", "backwards"},
      {"grid: {rows: 2, cols: 2}", "quotes"},
      {"grid: {rows: 2, cols: 2, cells: ab, count: {c: 1}}", "unknown value 'c'"},
      {"grid: {rows: 1..2, cols: 2, cells: ab}, line: {n: 1..9}", "must come last"},
      {"graph: {vertices: 1..9, edges: 1}", "earlier line"},
      {"graph: {vertices: 3, edges: 1, format: parents}", "only a tree"},
      {"graph: {vertices: 3, edges: 1, simple: true, loops: true}", "remove one"},
      {"repeat: {count: 2, each: {line: {x: 1..9}}}, line: {y: 1..x}", "'x' is not a number"},
      {"line: {a: 1..9}, require: 1 < a < 3", "one comparison"},
      {"line: {n: 1-100}", "such as 1..100"},
      {"line: {n: 1-10^5}", "such as 1..100"},
      {"line: {n: 1-100,000}", "such as 1..100"},
      {"line: {n: 1...100}", "such as 1..100"},
      {"line: {n: 1..9, k: '0..min(n/2,500)'}", "a space after the comma"},
      {"string: {length: 3, alphabet: lowercase}", "such as a-z"},
      {"string: {pattern: '[a-z]+'}", "no limit on its length"},
      {"string: {pattern: [a-z]}", "single quotes"},
      {"string: {pattern: '(a'}", "write \\("},
      {"string: {pattern: 'a{3,1}'}", "expected a count"},
      {"string: {pattern: '(a{9999}){9999}'}", "2,500,000 parts"},
      {"string: {pattern: '<S>', length: 9, rules: {S: 'a<S>'}}", "never ends"},
      {"string: {pattern: '<trem>', rules: {term: a}}", "term"},
      {"line: {s: {pattern: 'a b'}}", "its own line"},
      {"array: {name: a, length: 3, values: 1..9}, require: a > 1", "a[i] for each item"},
      {"array: {name: a, length: 3, values: 1..9}, require: sum(a) > i", "is a position"},
      {"array: {name: a, length: 1e5, values: 1..9}, require: 'a[i] <= a[j] + 3'", "the limit is"},
      {"array: {name: a, length: 1e5, values: 1..9}, repeat: {count: 1e5, each: [line: {x: 1..9}, "
       "require: x <= max(a)]}",
       "the limit is"},
      {"line: {n: 1..9}, repeat: {count: n, distinct: n, each: {line: {x: 1..9}}}",
       "not a name in"},
      {"graph: {vertices: 3, format: matrix, weights: 0..9}", "another 'none'"},
      {"tree: {vertices: 3, format: parents, roots: 2}", "needs 'root'"},
      {"require: 1 < 2", "at least one line"}};
  for (const auto& [text, fix] : faults) {
    EXPECT_THAT(fault_of(text), testing::AllOf(StartsWith("p.yaml:1: "), HasSubstr(fix))) << text;
  }
}

TEST(Describe, SaysWhyNoInputCanExist) {
  const std::map<std::string, std::string> faults{
      {"line: {n: 9..1}", "n has no value from 9 to 1"},
      {"line: {n: 5..9}, array: {length: n, values: 1..4, distinct: true}", "different values"},
      {"line: {n: 10..20, m: 1..8}, graph: {vertices: n, edges: m, connected: true}",
       "connected graph"},
      {"line: {n: 1..4, m: 7..9}, graph: {vertices: n, edges: m}", "without repeated edges"},
      {"line: {t: 6..9}, repeat: {count: t, total: {n: 10}, each: {line: {n: 2..9}}}",
       "the sum of n"},
      {"grid: {rows: 2, cols: 2, cells: ab, count: {a: 3.., b: 2..}}", "must fit"},
      {"line: {n: 1..9}, string: {pattern: '(ab)+', length: 2 * n + 1}", "pattern"},
      {"line: {n: 50..99}, array: {name: a, length: n, values: 2..9}, require: sum(a) < 100",
       "sum(a)"},
      {"array: {name: a, length: 1..9, values: 2..9}, require: 'a[i] < 2'", "a[i] < 2"},
      {"line: {n: 7..9}, repeat: {count: n, distinct: x, each: {line: {x: 1..6, y: 1..6}}}",
       "values of x"},
      {"tree: {vertices: 9, weights: 1..7, distinct: true}", "same weight"},
      {"line: {n: 1..100}, require: n >= 60, require: 2 * n <= 100", "n"}};
  for (const auto& [text, cause] : faults) {
    EXPECT_THAT(fault_of(text), testing::AllOf(HasSubstr("no input can satisfy"), HasSubstr(cause)))
        << text;
  }
}

TEST(Describe, MustAgreeWithAFunction) {
  const std::vector<Argument> arguments{{"a", Argument::Scalar::int32, 1},
                                        {"k", Argument::Scalar::int64, 0}};
  const std::string array = "array: {length: 1..9, values: 1..9}";
  EXPECT_EQ(fault_of(array + ", line: {k: 1..len(a)}", &arguments), "(accepted)");
  EXPECT_THAT(fault_of(array, &arguments), HasSubstr("'k' is not described"));
  EXPECT_THAT(fault_of(array + ", line: {k: 1..9, j: 1..9}", &arguments),
              HasSubstr("no parameter left"));
  EXPECT_THAT(fault_of("array: {length: 1..9, values: 1..1e10}", &arguments),
              HasSubstr("long[], but the parameter 'a'"));
}

}  // namespace
}  // namespace grader::input
