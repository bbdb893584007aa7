#include "problems/input/shrinking/shrink.hpp"

#include <gmock/gmock.h>

#include "problems/input/generation/generate.hpp"
#include "problems/input/parsing/examples_for_tests.hpp"
#include "problems/input/shrinking/size.hpp"

namespace grader::input {
namespace {

using Predicate = std::function<bool(const std::string&)>;

/// Takes the first edit that is valid, simpler and still fails, until there is none.
std::string shrunk(const Description* description, const std::string& text,
                   const Predicate& fails) {
  Intricacy best = intricacy_of(description, text).value();
  const auto improve = [&](Pass pass) {
    for (const Edit& edit : edits_of(description, best.text, pass)) {
      const std::optional<Intricacy> candidate = intricacy_of(description, edit());
      if (!candidate || !(*candidate < best) || !fails(candidate->text)) continue;
      best = *candidate;
      return true;
    }
    return false;
  };
  while (improve(Pass::cut) || improve(Pass::lower) || improve(Pass::relabel)) continue;
  return best.text;
}

std::string shrunk(const std::string& elements, const std::string& text, const Predicate& fails) {
  const Description description = described(elements);
  return shrunk(&description, text, fails);
}

Predicate holding(const std::string& word, int times = 1) {
  return [=](const std::string& text) {
    const Strings words = split_words(text.substr(text.find('\n')));
    return std::count(words.begin(), words.end(), word) >= times;
  };
}

TEST(Parts, GoBackTogetherAsTheyWere) {
  for (const std::string& elements : example_descriptions()) {
    const Description description = described(elements);
    for (std::uint64_t i = 0; i < 100; ++i) {
      const std::string text = generate(description, search_style(description, i));
      ASSERT_EQ(put_together(description, take_apart(description, text).value()), text) << elements;
    }
  }
}

TEST(Parts, KeepTheOrderOfNeighbours) {
  const Description description =
      described("line: {n: 1..9}, tree: {vertices: n, format: adjacency, end: -1}");
  const std::string text = "4\n3 4 1 2 -1\n2 3 -1\n4 3 -1\n1 3 -1\n";
  EXPECT_EQ(put_together(description, take_apart(description, text).value()), text);
}

TEST(Shrink, ComesNearTheLeastInputOfEveryDescription) {
  for (const std::string& elements : example_descriptions()) {
    const Description description = described(elements);
    const std::string least = generate(description, {"", 1, 0, Pattern::small});
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      const std::string text = generate(description, {"", seed, 12});
      const std::string found =
          shrunk(&description, text, [](const auto& /*text*/) { return true; });
      EXPECT_LE(found.size(), 2 * least.size() + 4) << elements << '\n' << text << '\n' << found;
    }
  }
}

TEST(Shrink, ShakesOutManyValidInputs) {
  for (const std::string& elements : example_descriptions()) {
    const Description description = described(elements);
    int valid = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const std::string text = generate(description, {"", seed, 8});
      valid += intricacy_of(&description, shaken(description, text, seed)) ? 1 : 0;
    }
    EXPECT_GE(valid, 10) << elements;
  }
}

TEST(Shrink, DropsFromListsThatShareALength) {
  const Predicate pair = [](const std::string& text) {
    const Strings words = split_words(text);
    const std::size_t at = std::find(words.begin(), words.end(), "70") - words.begin();
    return at < words.size() / 2 + 1 && words[at + words.size() / 2] == "80";
  };
  EXPECT_EQ(
      shrunk(
          "line: {n: 1..9}, array: {length: n, values: 0..99}, array: {length: n, values: 0..99}",
          "4\n1 2 70 4\n5 6 80 9\n", pair),
      "1\n70\n80\n");
}

TEST(Shrink, KeepsAPermutationWhole) {
  const Predicate falls = [](const std::string& text) {
    const Strings words = split_words(text);
    return !std::is_sorted(words.begin() + 1, words.end());
  };
  EXPECT_EQ(
      shrunk("line: {n: 1..9}, array: {length: n, permutation: true}", "6\n1 2 3 6 4 5\n", falls),
      "2\n2 1\n");
}

TEST(Shrink, DropsCasesAndTheirCount) {
  EXPECT_EQ(shrunk("line: {t: 1..9}, repeat: {count: t, each: [line: {n: 1..9}, array: {length: n, "
                   "values: -50..50}]}",
                   "3\n2\n4 5\n3\n9 -17 3\n1\n8\n", holding("-17")),
            "1\n1\n-17\n");
}

TEST(Shrink, ContractsATreeAroundWhatMatters) {
  EXPECT_EQ(shrunk("line: {n: 1..9}, tree: {vertices: n, weights: 1..99}",
                   "6\n4 6 77\n1 2 30\n2 3 20\n3 4 10\n5 1 77\n", holding("77", 2)),
            "3\n1 2 77\n1 3 77\n");
}

TEST(Shrink, DropsVerticesWithTheirEdges) {
  EXPECT_EQ(
      shrunk("line: {n: 1..999, m: 0..9, s: 1..n}, graph: {vertices: n, edges: m, weights: 1..99}",
             "900 3 512\n512 877 42\n3 700 9\n877 3 5\n", holding("42")),
      "2 1 1\n1 2 42\n");
}

TEST(Shrink, KeepsAStringToItsPattern) {
  EXPECT_EQ(
      shrunk(
          R"(line: {n: 2..99}, string: {pattern: '<S>', length: n, rules: {S: '(\(<S>\)|\[<S>\])*'}})",
          "16\n()[(()[([])])]()\n", [](const auto& text) { return contains(text, "[(["); }),
      "6\n[([])]\n");
  EXPECT_EQ(shrunk("line: {t: {pattern: '<00..23>:<00..59>'}}", "19:47\n",
                   [](const auto& text) { return text[3] == '4'; }),
            "00:40\n");
}

TEST(Shrink, MendsTheConditionsThatAnEditBreaks) {
  EXPECT_EQ(
      shrunk("line: {n: 1..9}, array: {name: a, length: n, values: 1..99}, require: sum(a) == 99",
             "5\n10 20 30 25 14\n", [](const auto& /*text*/) { return true; }),
      "1\n99\n");
}

TEST(Shrink, KeepsTheSidesOfChildrenAndEveryWeight) {
  EXPECT_EQ(shrunk("line: {n: 1..9}, tree: {vertices: n, format: children}",
                   "4\n3 2\n-1 4\n-1 -1\n-1 -1\n",
                   [](const auto& text) { return split_words(text)[2] != "-1"; }),
            "2\n-1 2\n-1 -1\n");
  EXPECT_EQ(shrunk("line: {n: 1..9}, tree: {vertices: n, weights: {a: 1..99, b: 2..99, c: 3..99}}",
                   "3\n1 2 30 40 50\n3 2 60 77 80\n", holding("77")),
            "2\n1 2 1 77 3\n");
}

TEST(Shrink, CropsEachGridByItself) {
  const std::vector<Argument> arguments{{"a", Argument::Scalar::int32, 2},
                                        {"b", Argument::Scalar::int32, 2}};
  const Description description = described(
      "grid: {rows: {n: 1..9}, cols: n, values: 0..1, regions: {of: 1, size: 2..2, count: 1..}}, "
      "grid: {rows: n, cols: n, values: 0..1, regions: {of: 0, size: 2..2, count: 1..}}",
      &arguments);
  const std::string found =
      shrunk(&description, "[[0,1,1],[0,0,0],[0,0,0]]\n[[1,1,1],[0,1,1],[0,1,1]]\n",
             [](const auto& /*text*/) { return true; });
  EXPECT_EQ(found.size(), std::string("[[1,1],[0,0]]\n").size() * 2) << found;
}

TEST(Shrink, LowersALongNumberInFewSteps) {
  int runs = 0;
  const Predicate overflows = [&](const std::string& text) {
    ++runs;
    return std::stoll(text) > 46'340;
  };
  EXPECT_EQ(shrunk("line: {n: 1..1e18}", "987654321987654321\n", overflows), "50000\n");
  EXPECT_LT(runs, 200);
}

TEST(Shrink, LowersTheCountsOfPlainText) {
  const Predicate valid_and_failing = [](const std::string& text) {
    const auto lines = split_lines(text);
    const Strings sizes = split_words(lines.empty() ? "" : lines[0]);
    const auto fits = [&](std::string_view row) { return std::to_string(row.size()) == sizes[1]; };
    return sizes.size() == 2 && sizes[0] == std::to_string(lines.size() - 1) &&
           std::all_of(lines.begin() + 1, lines.end(), fits) && contains(text, "#");
  };
  EXPECT_EQ(shrunk(nullptr, "4 5\n.....\n.....\n...#.\n.....\n", valid_and_failing), "1 1\n#\n");
}

TEST(Size, HoldsTheOthersToTheSameShare) {
  const Description description =
      described("line: {n: 1..1000, m: 1..4000, k: 0..n}, graph: {vertices: n, edges: m}");
  const MainSize size = main_size_of(description).value();
  Style style{"", 1, unlimited_scale};
  style.share = {size.slot, 100};
  const std::string text = generate(description, style);
  EXPECT_THAT(text, testing::StartsWith("100 400 50\n"));
  EXPECT_EQ(size_in(description, size.slot, text), 100);
}

}  // namespace
}  // namespace grader::input
