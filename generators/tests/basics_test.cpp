// Random numbers, arguments, printing, and the programs as a whole.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdint>
#include <cstdio>
#include <limits>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "gen/print.hpp"
#include "gen/random.hpp"

namespace {

using testing::AllOf;
using testing::Each;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;
using testing::Pair;

TEST(Random, IsSplitMix64) {
  gen::Random random(1234567);
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
  EXPECT_EQ(random.next(), 9817491932198370423U);
}

TEST(Random, DrawsAlikeForEveryIntegerType) {
  for (int seed = 0; seed < 100; ++seed) {
    EXPECT_EQ(gen::Random(seed).between(-5, 90), gen::Random(seed).between(-5LL, 90LL));
    EXPECT_EQ(gen::Random(seed).below(7U), gen::Random(seed).below(std::uint64_t{7}));
  }
}

TEST(Random, CoversARangeEvenly) {
  gen::Random random(1);
  std::map<int, int> counts;
  for (int i = 0; i < 5000; ++i) ++counts[random.between(-2, 2)];
  EXPECT_EQ(counts.size(), 5U);
  EXPECT_THAT(counts, Each(Pair(AllOf(Gt(-3), Lt(3)), AllOf(Gt(900), Lt(1100)))));
}

TEST(Random, TakesTheWidestRange) {
  using Limits = std::numeric_limits<std::int64_t>;
  EXPECT_EQ(gen::Random(1234567).between(Limits::min(), Limits::max()), 6457827717110365317);
}

TEST(Random, ShufflesEvenly) {
  gen::Random random(1);
  std::map<std::vector<int>, int> counts;
  for (int i = 0; i < 6000; ++i) ++counts[random.permutation(3)];
  EXPECT_EQ(counts.size(), 6U);
  EXPECT_THAT(counts, Each(Pair(testing::_, AllOf(Gt(900), Lt(1100)))));
}

TEST(Random, RefusesEmptyRanges) {
  gen::Random random(1);
  EXPECT_THROW(random.between(2, 1), std::invalid_argument);
  EXPECT_THROW(random.below(0U), std::invalid_argument);
  EXPECT_THROW(random.pick(std::vector<int>{}), std::invalid_argument);
  EXPECT_THROW(random.chance(101), std::invalid_argument);
}

TEST(Print, WritesGrids) {
  gen::Grid grid(2, 3);
  grid[{0, 1}] = 1;
  EXPECT_EQ(gen::format_grid(grid, ""), "010\n000\n");
  EXPECT_EQ(gen::format_grid(gen::transposed(grid), " "), "0 0\n1 0\n0 0\n");
  EXPECT_EQ(gen::format_json(gen::rotated(grid, 1)), "[[0,0],[0,1],[0,0]]\n");
}

TEST(Print, NumbersVerticesFromOne) {
  const gen::Graph graph{3, {{0, 1, 7}, {2, 1, 9}}};
  EXPECT_EQ(gen::format_edges(graph), "1 2\n3 2\n");
  EXPECT_EQ(gen::format_weighted_edges(graph), "1 2 7\n3 2 9\n");
  EXPECT_EQ(gen::format_adjacency(graph, {1, 2, 0}), "2 1 7 3 9 -1\n3 2 9 -1\n1 2 7 -1\n");
  EXPECT_THROW(gen::format_adjacency(graph, {1, 1, 0}), std::invalid_argument);
}

struct Outcome {
  int status = -1;
  std::string text;
};

/// Runs a program by the shell, and collects its stdout.
Outcome run(const std::string& command) {
  Outcome outcome;
  std::FILE* pipe = popen(("'" GENERATOR_PROGRAMS "'/" + command).c_str(), "r");
  if (pipe == nullptr) return outcome;
  for (int byte = std::fgetc(pipe); byte != EOF; byte = std::fgetc(pipe)) {
    outcome.text += static_cast<char>(byte);
  }
  const int status = pclose(pipe);
  if (WIFEXITED(status)) outcome.status = WEXITSTATUS(status);
  return outcome;
}

TEST(Programs, PrintTheirProblemsFormats) {
  EXPECT_EQ(run("graph shape=path vertices=3 edges=2 labels=ordered lines=ordered root=3").text,
            "3 2 3\n3 2\n2 1\n");
  EXPECT_EQ(run("graph shape=star vertices=3 edges=2 labels=ordered lines=reversed start=2").text,
            "3 2 2\n3 1\n2 1\n");
  EXPECT_EQ(run("tree shape=star vertices=3 labels=reversed lines=ordered neighbours=ordered "
                "min_weight=5 max_weight=5")
                .text,
            "3\n1 3 5 -1\n2 3 5 -1\n3 2 5 1 5 -1\n");
  EXPECT_EQ(run("maze shape=serpentine rows=3 cols=5 transposed=yes").text,
            "3 5\n10111\n10101\n11101\n");
  EXPECT_EQ(run("board shape=checkerboard size=3").text,
            "[[0,1,0],[1,0,1],[0,1,0]]\n[[1,0,1],[0,1,0],[1,0,1]]\n");
}

TEST(Programs, NameTheBadArgumentAndExitWithTwo) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"maze", "shape must be one of perfect, braided"},
      {"maze shape=round rows=3 cols=3", ", not 'round'"},
      {"maze shape=open rows=3", "missing argument cols"},
      {"maze shape=open row=3 cols=3", "unknown argument 'row'; the keys are shape, rows"},
      {"maze --help", "expected key=value, not '--help'"},
      {"maze shape=open rows=3 rows=4 cols=3", "rows is given twice"},
      {"maze shape=open rows=1 cols=3", "rows must be an integer between 2 and 5000, not '1'"},
      {"maze shape=open rows=3x cols=3", "not '3x'"},
      {"maze shape=open rows= cols=3", "not ''"},
      {"maze shape=open rows=99999999999 cols=3", "not '99999999999'"},
      {"maze shape=open rows=3 cols=3 seed=-1", "seed must be an integer"},
      {"graph shape=sparse vertices=5 edges=3", "must be between 4 and 10, not 3"},
      {"tree shape=path vertices=5 root=6", "root must be an integer between 1 and 5"},
      {"lab shape=open rows=3 cols=3 viruses=7", "viruses must be an integer between 1 and 6"},
      {"board shape=catalogue size=9", "size is too small"},
      {"board shape=mirrored size=9 max_cells=3", "max_cells must be at least 4"},
  };
  for (const auto& [command, message] : cases) {
    const Outcome outcome = run(command + " 2>&1 >/dev/null");
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.text, HasSubstr(message)) << command;
  }
}

TEST(Programs, FailWhenTheTestCannotBeWritten) {
  const Outcome outcome = run("maze shape=open rows=3 cols=3 2>&1 >/dev/full");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.text, HasSubstr("cannot write the test"));
}

std::uint64_t fnv1a(const std::string& text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

/// A hash of what `command` prints with seed 7 and each of `shapes`.
std::uint64_t fingerprint(const std::string& command, const std::vector<std::string>& shapes) {
  std::string text;
  for (const std::string& shape : shapes) {
    const Outcome outcome = run(command + " seed=7 shape=" + shape);
    EXPECT_EQ(outcome.status, 0) << command << " shape=" << shape;
    text += outcome.text;
  }
  return fnv1a(text);
}

// Courses rely on a seed giving the same test for ever. Add a shape rather than change one.
TEST(Programs, KeepTheirBytes) {
  EXPECT_EQ(fingerprint("graph vertices=40 edges=90", {"uniform", "sparse", "dense", "disconnected",
                                                       "repeated", "isolated", "path", "star"}),
            11167290866036063900U);
  EXPECT_EQ(fingerprint("tree vertices=60",
                        {"uniform", "path", "star", "caterpillar", "binary", "broom", "dumbbell",
                         "spider", "shallow", "path weights=skewed", "path weights=heavy-last"}),
            17421960737873422307U);
  EXPECT_EQ(
      fingerprint("maze rows=31 cols=40", {"perfect", "braided", "rooms", "open", "serpentine",
                                           "spiral", "zigzag", "scattered", "fractal"}),
      17111032065714245666U);
  EXPECT_EQ(fingerprint("lab rows=7 cols=8 viruses=4",
                        {"open", "rooms", "bottlenecks", "crowded", "unsavable", "scattered"}),
            17674966797898158761U);
  EXPECT_EQ(fingerprint("board size=24 max_cells=5",
                        {"scattered", "catalogue", "rotations", "mirrored", "duplicates", "dense",
                         "twins", "checkerboard", "strangers"}),
            8669737868320153580U);
}

}  // namespace
