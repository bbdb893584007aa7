#include "problems/input/generation/generate.hpp"

#include <gmock/gmock.h>

#include "problems/input/generation/making.hpp"
#include "problems/input/parsing/examples_for_tests.hpp"
#include "problems/input/validation/validate.hpp"
#include "support/base/hash.hpp"

namespace grader::input {
namespace {

using testing::Contains;
using testing::HasSubstr;
using Scalar = Argument::Scalar;

std::map<std::string, std::string> tests_of(const Description& description) {
  std::map<std::string, std::string> tests;
  for (const Style& style : plan_tests(description)) {
    EXPECT_TRUE(tests.emplace(style.name, generate(description, style)).second) << style.name;
  }
  return tests;
}

std::vector<std::int64_t> numbers_in(std::string_view text) {
  std::vector<std::int64_t> numbers;
  for (const std::string& word : split_words(text)) numbers.push_back(std::stoll(word));
  return numbers;
}

void expect_every_bound_reached(const Description& description) {
  std::set<Bound> reached;
  for (const auto& [name, text] : tests_of(description)) {
    const Validation validation = validate(description, text);
    ASSERT_FALSE(validation.violation) << name;
    reached.insert(validation.reached.begin(), validation.reached.end());
  }
  for (const Bound bound : bounds_of(description)) {
    EXPECT_TRUE(reached.contains(bound)) << describe(description, bound).en;
  }
}

TEST(Generate, ReachesEveryBound) {
  for (const std::string& text : example_descriptions()) {
    SCOPED_TRACE(text);
    expect_every_bound_reached(described(text));
  }
}

TEST(Generate, ReachesEveryBoundOfAFunctionsArguments) {
  const std::vector<Argument> arguments{
      {"a", Scalar::int64, 1},   {"s", Scalar::string, 0}, {"x", Scalar::real, 0},
      {"b", Scalar::boolean, 0}, {"g", Scalar::string, 1}, {"q", Scalar::int32, 2},
      {"t", Scalar::int32, 2},   {"p", Scalar::int32, 1},  {"w", Scalar::string, 1}};
  expect_every_bound_reached(described(
      R"(array: {length: 0..20, values: 1..1e18}, string: {length: 0..9, alphabet: '"\ ],'},
         line: {x: 0.0..1.0, b: [true, false]}, grid: {rows: 1..4, cols: 1..4, cells: ".#"},
         repeat: {count: 0..9, each: {line: {l: 0..len(a), r: l..len(a)}}},
         tree: {vertices: {n: 1..9}}, tree: {vertices: n, format: parents, root: -1},
         repeat: {count: 1..5, total: {v: 9}, each: {string: {name: v, length: 1..9, alphabet: a-c}}})",
      &arguments));
}

TEST(Generate, ReachesEveryBoundOfTheExampleFunctions) {
  for (const auto& [text, arguments] : example_functions()) {
    SCOPED_TRACE(text);
    expect_every_bound_reached(described(text, &arguments));
  }
}

// An attempt that fails is silently followed by one of another style, so this is what shows that
// each style is really made.
TEST(Generate, NeedsNoSecondAttemptForAGraph) {
  for (const std::string& text : example_descriptions()) {
    const Description description = described(text);
    const auto* graph = std::get_if<Graph>(&description.elements.back().form);
    for (std::uint64_t i = 0; graph != nullptr && i < 300; ++i) {
      Making making(description, search_style(description, i));
      for (const Field& field : std::get<Line>(description.elements[0].form).fields) {
        making.printer.number(making.choose(std::get<Number>(field).value));
      }
      making.printer.end_line();
      write_graph(*graph, make_graph(*graph, making), making);
      const auto violation = validate(description, making.printer.text).violation;
      ASSERT_FALSE(violation) << text << '\n'
                              << violation->message().en << '\n'
                              << making.printer.text;
    }
  }
}

TEST(Generate, MakesTheClassicArrays) {
  auto tests = tests_of(described("line: {n: 1..5}, array: {length: n, values: -1e9..1e9}"));
  EXPECT_EQ(tests["smallest"], "1\n-1000000000\n");
  EXPECT_EQ(tests["all-highest"], "5\n1000000000 1000000000 1000000000 1000000000 1000000000\n");
  EXPECT_EQ(tests["alternating"], "5\n-1000000000 1000000000 -1000000000 1000000000 -1000000000\n");
  const auto equal = numbers_in(tests["all-equal"]);
  EXPECT_EQ(std::count(equal.begin(), equal.end(), equal.at(1)), 5);
  const auto rising = numbers_in(tests["ascending"]);
  const auto falling = numbers_in(tests["descending"]);
  EXPECT_TRUE(std::is_sorted(rising.begin() + 1, rising.end()));
  EXPECT_TRUE(std::is_sorted(falling.rbegin(), falling.rend() - 1));
}

TEST(Generate, MakesTheWidestQueries) {
  auto tests =
      tests_of(described("line: {n: 1..70, q: 1..3}, repeat: {count: q, each: {line: {t: [2], x: "
                         "5..5, l: 1..n, r: l..n}}}"));
  EXPECT_EQ(tests["alternating"], "70 3\n2 5 1 70\n2 5 1 70\n2 5 1 70\n");
}

TEST(Generate, SpendsATotalOnOneCaseAndOnMany) {
  auto tests = tests_of(described(
      "line: {t: 1..100}, repeat: {count: t, total: {n: 1000}, each: {line: {n: 1..1000}}}"));
  EXPECT_EQ(tests["largest"], "1\n1000\n");
  EXPECT_EQ(numbers_in(tests["t-max"]).size(), 101);
}

TEST(Generate, BalancesSizesThatCompete) {
  for (const char* text : {"line: {n: 1..900, m: 1..900}, require: n * m <= 900, grid: {rows: n, "
                           "cols: m, cells: '01'}",
                           "line: {n: 1..900, m: 1..900/n}, grid: {rows: n, cols: m, cells: '01'}",
                           "repeat: {count: 1, total: {n*m: 900}, each: [line: {n: 1..900, m: "
                           "1..900}, grid: {rows: n, cols: m, cells: '01'}]}"}) {
    auto tests = tests_of(described(text));
    EXPECT_THAT(tests["largest-perfect"], testing::StartsWith("30 30\n")) << text;
    EXPECT_THAT(tests["n-max-large"], testing::StartsWith("900 1\n")) << text;
  }
}

TEST(Generate, RedrawsOnlyARoundThatWouldEndTheInput) {
  auto tests = tests_of(described("repeat: {count: 1..2000, until: '0', each: {line: {a: 0..9}}}"));
  const auto numbers = numbers_in(tests["largest"]);
  EXPECT_EQ(numbers.size(), 2001);
  EXPECT_EQ(std::set(numbers.begin(), numbers.end()).size(), 10);
}

TEST(Generate, TrapsDijkstraWithoutItsCheckForStaleEntries) {
  auto tests =
      tests_of(described("line: {n: 2..1000, m: 1..2000}, graph: {vertices: n, edges: m, weights: "
                         "1..1e9, directed: true}"));
  const auto numbers = numbers_in(tests["largest-funnel"]);
  std::map<std::int64_t, std::vector<std::pair<std::int64_t, std::int64_t>>> edges;
  for (std::size_t i = 2; i < numbers.size(); i += 3)
    edges[numbers[i]].emplace_back(numbers[i + 1], numbers[i + 2]);
  std::map<std::int64_t, std::int64_t> best{{1, 0}};
  std::multimap<std::int64_t, std::int64_t> waiting{{0, 1}};
  int steps = 0;
  while (!waiting.empty()) {
    const std::int64_t from = waiting.extract(waiting.begin()).mapped();
    for (const auto& [to, weight] : edges[from]) {
      ++steps;
      if (!best.contains(to) || best[from] + weight < best[to])
        waiting.emplace(best[to] = best[from] + weight, to);
    }
  }
  EXPECT_GT(steps, 200'000);
  EXPECT_TRUE(best.contains(1000));
}

TEST(Generate, MakesTheShapesOfTrees) {
  auto tests = tests_of(described("line: {n: 2..7}, tree: {vertices: n, format: parents}"));
  EXPECT_EQ(tests["largest-path"], "7\n1 2 3 4 5 6\n");
  EXPECT_EQ(tests["largest-star"], "7\n1 1 1 1 1 1\n");
  EXPECT_EQ(tests["largest-binary"], "7\n1 1 2 2 3 3\n");
}

TEST(Generate, MakesTheShapesOfBinaryTrees) {
  auto tests =
      tests_of(described("line: {n: 1..3}, tree: {vertices: n, format: children, rising: true}"));
  EXPECT_EQ(tests["largest-left-path"], "3\n2 -1\n3 -1\n-1 -1\n");
  EXPECT_EQ(tests["largest-right-path"], "3\n-1 2\n-1 3\n-1 -1\n");
  EXPECT_EQ(tests["largest-complete"], "3\n2 3\n-1 -1\n-1 -1\n");
}

TEST(Generate, MakesTheShapesOfMazes) {
  auto tests = tests_of(
      described("line: {n: 2..5}, grid: {rows: n, cols: n, cells: \".#\", route: {through: .}}"));
  EXPECT_THAT(
      (Strings{"5\n.....\n####.\n.....\n.####\n.....\n", "5\n.#...\n.#.#.\n.#.#.\n.#.#.\n...#.\n"}),
      Contains(tests["largest-serpentine"]));
}

TEST(Generate, StaysLargeWhereAValidatorRefusesTheLargest) {
  const Description description = described("line: {n: 1..1000}, array: {length: n, values: 1..9}");
  const std::string text =
      generate(description, {"", 1, unlimited_scale}, [](const std::string& made) {
        return std::stoi(made) % 2 == 1 ? std::nullopt : std::optional(verbatim("even"));
      });
  EXPECT_GT(std::stoi(text), 980);
  EXPECT_EQ(std::stoi(text) % 2, 1);
}

std::string refusal(const std::string& text, const Objection& objection = {}) {
  try {
    return "made " + generate(described(text), {"", 1, unlimited_scale}, objection);
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Generate, SaysWhyItGivesUp) {
  EXPECT_THAT(refusal("line: {n: 1..9}", [](const auto&) { return verbatim("never"); }),
              HasSubstr("never"));
  EXPECT_THAT(refusal("line: {n: 1..1e12}, array: {length: n, values: 1..9}"),
              HasSubstr("20,000,000"));
  EXPECT_THAT(
      refusal("grid: {rows: 3, cols: 3, cells: \".#\", count: {.: ..4}, route: {through: .}}"),
      HasSubstr("the number of `.` cells"));
}

std::string distinct_rounds(int count, const std::string& each) {
  return fmt::format("repeat: {{count: {}, distinct: true, each: [{}]}}", count, each);
}

TEST(Generate, CountsTheRoundsThatADistinctRepeatCanHave) {
  const std::pair<const char*, int> bodies[] = {
      {"line: {a: 1..30, b: 1..30}", 900},
      {"line: {a: 1..20, b: a..20}", 210},
      {"line: {a: 1..20, b: 1..20}, require: a != b", 380},
      {"line: {x: {values: 0..1, decimals: 1}, w: [up, down]}", 22},
      {"string: {length: 1..4, alphabet: abc}", 120},
      {"array: {length: 4, permutation: true}", 24},
      {"array: {length: 3, values: 1..4, sorted: true}", 20},
      {"array: {length: 2, values: 1..5, sorted: true, distinct: true}", 10},
      {"grid: {rows: 2, cols: 2, cells: ab}", 16},
      {"repeat: {count: 2, each: {line: {a: 1..3}}}", 9},
      {"one_of: [line: {op: [a], x: 1..3}, line: {op: [b], y: 1..4}]", 7}};
  for (const auto& [each, most] : bodies) {
    EXPECT_THAT(refusal(distinct_rounds(most, each)), testing::StartsWith("made ")) << each;
    for (const int count : {most + 1, 1'000'000}) {
      EXPECT_THAT(refusal(distinct_rounds(count, each)),
                  HasSubstr(fmt::format("at most {} exist", most)));
    }
  }
  EXPECT_THAT(
      refusal(distinct_rounds(100'000, "line: {a: 1..1e9, b: 1..1e9}, require: a * b <= 5000")),
      HasSubstr("at most 43,376 exist"));
  EXPECT_THAT(refusal(distinct_rounds(100'000, "line: {n: 2..5}, tree: {vertices: n}")),
              HasSubstr("at most 48,794 exist"));
  EXPECT_THAT(refusal(distinct_rounds(100'000, "line: {a: 1..300, b: 1..300}")),
              HasSubstr("p.yaml:1: 'distinct' asks for 100,000 different repetitions, and at most "
                        "90,000 exist"));
}

TEST(Generate, RefusesOrShortensADistinctRepeatThatDependsOnEarlierValues) {
  EXPECT_THAT(refusal("line: {n: 5000..100000}, repeat: {count: n + 1, distinct: true, each: "
                      "{line: {a: 1..n}}}"),
              HasSubstr("'distinct' asks for"));
  EXPECT_THAT(refusal("line: {n: 1..100000}, repeat: {count: n, distinct: true, each: {line: {a: "
                      "1..300, b: 1..300}}}"),
              testing::StartsWith("made "));
}

TEST(Generate, FillsATightDistinctRepeatOrSaysHowFarItCame) {
  const std::string full = refusal(distinct_rounds(90'000, "line: {a: 1..300, b: 1..300}"));
  EXPECT_EQ(split_lines(full).size(), 90'000U);
  // The last of these are drawn too seldom for an ordinary attempt.
  const std::string rare =
      refusal(distinct_rounds(792, "line: {a: 1..8, b: a..8, c: b..8, d: c..8, e: d..8}"));
  EXPECT_EQ(split_lines(rare).size(), 792U) << rare.substr(0, 300);
  // The largest size alone has too few.
  const std::string sized = refusal(distinct_rounds(600, "string: {length: 1..9, alphabet: ab}"));
  EXPECT_EQ(split_lines(sized).size(), 600U);
  EXPECT_THAT(refusal("repeat: {count: 100, distinct: true, until: 0, each: {line: {a: 0..99}}}"),
              HasSubstr("only 99 were found"));
}

TEST(Generate, GivesUpOnADistinctRepeatThatCannotBeCountedAndFallsFarShort) {
  EXPECT_THAT(refusal(distinct_rounds(100'000, "tree: {vertices: 6, format: parents}")),
              HasSubstr("only 120 were found"));
}

TEST(Generate, FillsADistinctRepeatInRandomOrder) {
  const Description description =
      described("line: {n: 1..1000}, repeat: {count: n, distinct: true, each: {line: {x: 1..n}}}");
  const Strings words = split_words(generate(description, {"", 1, unlimited_scale}));
  ASSERT_EQ(words.size(), 1001);
  EXPECT_FALSE(std::is_sorted(words.begin() + 1, words.end(), natural_less));
  EXPECT_FALSE(std::is_sorted(words.rbegin(), words.rend() - 1, natural_less));
}

// If this changes, so do instructors' tests: raise `generator_version`.
TEST(Generate, GivesTheSameBytesEverywhere) {
  Hasher hasher;
  for (const std::string& text : first_descriptions()) {
    for (const auto& [name, made] : tests_of(described(text))) hasher.add(name).add(made);
  }
  EXPECT_EQ(hasher.digest(), "f394c3c86ae777572450b42fea6f81b3f543203dc062976faf56044fcbec8fe1");
  EXPECT_EQ(generator_version, 2);
}

}  // namespace
}  // namespace grader::input
