// Each reference against its brute force on small inputs of every shape, and both against the
// samples. CMakeLists.txt renames their entry points.

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "gen/board.hpp"
#include "gen/graph.hpp"
#include "gen/lab.hpp"
#include "gen/maze.hpp"
#include "gen/print.hpp"
#include "gen/tree.hpp"

using Rows = std::vector<std::vector<int>>;

int solve_traversal();
int solve_traversal_brute();
int solve_maze();
int solve_maze_brute();
int solve_tree_diameter();
int solve_tree_diameter_brute();
int solve_laboratory();
int solve_laboratory_brute();
int solve_puzzle(Rows game_board, Rows table);
int solve_puzzle_brute(Rows game_board, Rows table);

namespace {

using Main = int (*)();

constexpr int cases_per_shape = 50;

/// Reads a line of JSON that holds a square grid of single digits.
Rows read_rows() {
  std::string line;
  std::getline(std::cin, line);
  Rows rows;
  for (const char symbol : line.substr(1)) {
    if (symbol == '[') rows.emplace_back();
    if (symbol == '0' || symbol == '1') rows.back().push_back(symbol - '0');
  }
  return rows;
}

template <int (*solve)(Rows, Rows)>
int drive_puzzle() {
  const Rows game_board = read_rows();
  std::cout << solve(game_board, read_rows()) << '\n';
  return 0;
}

std::string output_of(Main program, const std::string& input) {
  // The first such call replaces the standard buffers, so it must not be left to the program.
  std::ios::sync_with_stdio(false);
  std::stringbuf in(input);
  std::stringbuf out;
  std::streambuf* const real_in = std::cin.rdbuf(&in);
  std::streambuf* const real_out = std::cout.rdbuf(&out);
  const int status = program();
  std::cin.rdbuf(real_in);
  std::cout.rdbuf(real_out);
  EXPECT_EQ(status, 0);
  return out.str();
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path);
  EXPECT_TRUE(file.is_open()) << path;
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

struct Problem {
  const char* id;
  int samples;
  Main reference;
  Main brute_force;
};

constexpr Problem traversal{"traversal", 3, solve_traversal, solve_traversal_brute};
constexpr Problem maze{"maze", 4, solve_maze, solve_maze_brute};
constexpr Problem diameter{"tree-diameter", 1, solve_tree_diameter, solve_tree_diameter_brute};
constexpr Problem laboratory{"laboratory", 3, solve_laboratory, solve_laboratory_brute};
constexpr Problem puzzle{"puzzle", 2, drive_puzzle<solve_puzzle>, drive_puzzle<solve_puzzle_brute>};

/// Compares the two solutions on inputs from `make_input(shape, random)`.
template <typename Shapes, typename MakeInput>
void expect_agreement(const Problem& problem, const Shapes& shapes, MakeInput make_input,
                      int cases = cases_per_shape) {
  for (const auto& [name, shape] : shapes) {
    for (int seed = 1; seed <= cases; ++seed) {
      gen::Random random(seed);
      const std::string input = make_input(shape, random);
      ASSERT_EQ(output_of(problem.reference, input), output_of(problem.brute_force, input))
          << name << ", seed " << seed << ":\n"
          << input;
    }
  }
}

TEST(Reference, AnswersTheSamples) {
  for (const Problem& problem : {traversal, maze, diameter, laboratory, puzzle}) {
    for (int sample = 1; sample <= problem.samples; ++sample) {
      const std::string stem = std::string(GRADER_SOURCE_DIR "/problems/") + problem.id +
                               "/samples/" + std::to_string(sample);
      const std::string input = read_file(stem + ".in");
      EXPECT_EQ(output_of(problem.reference, input), read_file(stem + ".ans")) << stem;
      EXPECT_EQ(output_of(problem.brute_force, input), read_file(stem + ".ans")) << stem;
    }
  }
}

TEST(Reference, TraversalAgreesWithBruteForce) {
  expect_agreement(traversal, gen::graph_shapes, [](gen::GraphShape shape, gen::Random& random) {
    const int vertices = random.between(3, 16);
    const gen::EdgeRange range = gen::edge_range(shape, vertices);
    const auto edges = random.between(std::max(range.fewest, 1LL), std::min(range.most, 40LL));
    gen::Graph graph = gen::make_graph(shape, vertices, static_cast<int>(edges), random);
    const std::vector<int> labels = random.permutation(vertices);
    graph = gen::reordered(gen::relabelled(graph, labels), gen::Order::shuffled, random);
    const int start = random.chance(50) ? labels[0] : random.pick(labels);
    return gen::format_line({vertices, edges, start + 1}) + gen::format_edges(graph);
  });
}

TEST(Reference, MazeAgreesWithBruteForce) {
  expect_agreement(maze, gen::maze_shapes, [](gen::MazeShape shape, gen::Random& random) {
    const int rows = random.between(2, 20);
    const int cols = random.between(2, 20);
    return gen::format_line({rows, cols}) +
           gen::format_grid(gen::make_maze(shape, rows, cols, random), "");
  });
}

TEST(Reference, TreeDiameterAgreesWithBruteForce) {
  expect_agreement(diameter, gen::tree_shapes, [](gen::TreeShape shape, gen::Random& random) {
    const int vertices = random.between(2, 20);
    const gen::Weights pattern = gen::weight_patterns[random.below(3)].value;
    const int heaviest = random.pick<int>({1, 3, 10'000});
    gen::Graph tree = gen::make_tree(shape, vertices, random);
    tree = gen::weighted(tree, pattern, 1, heaviest, random);
    tree = gen::relabelled(tree, random.permutation(vertices));
    return gen::format_line({vertices}) + gen::format_adjacency(tree, random.permutation(vertices));
  });
}

TEST(Reference, LaboratoryAgreesWithBruteForce) {
  expect_agreement(laboratory, gen::lab_shapes, [](gen::LabShape shape, gen::Random& random) {
    const int rows = random.between(3, 8);
    const int cols = random.between(3, std::min(8, 24 / rows));  // the cost is (rows x cols)^4
    const int viruses = random.between(2, std::min(6, gen::most_viruses(shape, rows, cols)));
    return gen::format_line({rows, cols}) +
           gen::format_grid(gen::make_lab(shape, rows, cols, viruses, random), " ");
  });
}

TEST(Reference, PuzzleAgreesWithBruteForce) {
  const auto make_input = [](gen::BoardShape shape, gen::Random& random) {
    const bool needs_room =
        shape == gen::BoardShape::catalogue || shape == gen::BoardShape::strangers;
    gen::BoardOptions options;
    options.max_cells = needs_room ? 4 : random.between(4, 6);
    options.turns = random.below(4);
    options.split = random.below(gen::stranger_splits);
    const int size = needs_room ? 16 : random.between(3, 12);
    const gen::Puzzle made = gen::make_puzzle(shape, size, random, options);
    return gen::format_json(made.board) + gen::format_json(made.table);
  };
  expect_agreement(puzzle, gen::board_shapes, make_input, cases_per_shape / 2);
}

}  // namespace
