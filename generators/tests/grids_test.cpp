// Mazes, labs and puzzle boards, checked with searches that share nothing with the generators.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "gen/board.hpp"
#include "gen/lab.hpp"
#include "gen/maze.hpp"

namespace {

using gen::BoardShape;
using gen::Cell;
using gen::Grid;
using gen::LabShape;
using gen::MazeShape;

int count(const Grid& grid, int value) {
  return static_cast<int>(grid.cells_with(value).size());
}

std::vector<Cell> neighbours(const Grid& grid, Cell cell, int value) {
  std::vector<Cell> found;
  for (const Cell step : {Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) {
    if (grid.holds(cell + step, value)) found.push_back(cell + step);
  }
  return found;
}

/// Breadth-first levels from `front` over the cells with `value`, which become -1.
std::vector<std::vector<Cell>> flood(Grid& grid, std::vector<Cell> front, int value) {
  std::vector<std::vector<Cell>> levels;
  for (const Cell cell : front) grid[cell] = -1;
  while (!front.empty()) {
    levels.push_back(std::exchange(front, {}));
    for (const Cell cell : levels.back()) {
      for (const Cell next : neighbours(grid, cell, value)) {
        grid[next] = -1;
        front.push_back(next);
      }
    }
  }
  return levels;
}

struct MazeFacts {
  int route = 0;  // cells on a shortest route; 0 if there is none
  int widest_level = 0;
  int unreachable = 0;
  int cycles = 0;  // when nothing is unreachable
  int dead_ends = 0;
};

MazeFacts facts_of(Grid maze) {
  MazeFacts facts;
  if (maze[{0, 0}] != 1) return facts;
  int ends = 0;
  for (const Cell cell : maze.cells_with(1)) {
    const int exits = static_cast<int>(neighbours(maze, cell, 1).size());
    ends += exits;
    facts.dead_ends += exits == 1 ? 1 : 0;
  }
  facts.cycles = ends / 2 - count(maze, 1) + 1;
  const Cell exit{maze.rows() - 1, maze.cols() - 1};
  int length = 0;
  for (const std::vector<Cell>& level : flood(maze, {{0, 0}}, 1)) {
    ++length;
    facts.widest_level = std::max(facts.widest_level, static_cast<int>(level.size()));
    if (std::find(level.begin(), level.end(), exit) != level.end()) facts.route = length;
  }
  facts.unreachable = count(maze, 1);
  return facts;
}

Grid maze_of(MazeShape shape, int rows, int cols) {
  gen::Random random(rows * 1000 + cols);
  return gen::make_maze(shape, rows, cols, random);
}

TEST(Maze, IsSolvableAtEverySize) {
  for (const auto& [name, shape] : gen::maze_shapes) {
    for (const int rows : {2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 28}) {
      for (const int cols : {2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 29}) {
        SCOPED_TRACE(testing::Message() << name << ' ' << rows << 'x' << cols);
        const Grid maze = maze_of(shape, rows, cols);
        const MazeFacts facts = facts_of(maze);
        ASSERT_TRUE(maze.rows() == rows && count(maze, 0) + count(maze, 1) == rows * cols);
        ASSERT_GT(facts.route, 0);
        ASSERT_TRUE(shape == MazeShape::scattered || facts.unreachable == 0);
        const bool is_tree = shape == MazeShape::perfect || shape == MazeShape::serpentine ||
                             shape == MazeShape::spiral;
        ASSERT_TRUE(!is_tree || facts.cycles == 0);
        ASSERT_TRUE(shape != MazeShape::braided || rows == 2 || cols == 2 || facts.dead_ends == 0);
      }
    }
  }
}

TEST(Maze, HasItsShapeAtFullSize) {
  const auto facts = [](MazeShape shape) { return facts_of(maze_of(shape, 100, 100)); };
  EXPECT_GT(facts(MazeShape::perfect).dead_ends, 100);
  EXPECT_GT(facts(MazeShape::braided).cycles, 100);
  EXPECT_EQ(facts(MazeShape::open).cycles, 99 * 99);
  EXPECT_GT(facts(MazeShape::rooms).cycles, 5000);
  EXPECT_GT(facts(MazeShape::rooms).route, 199);
  EXPECT_GT(facts(MazeShape::serpentine).route, 4900);
  EXPECT_GT(facts(MazeShape::spiral).route, 4900);
  EXPECT_GT(facts(MazeShape::zigzag).route, 6400);
  EXPECT_GT(facts(MazeShape::scattered).unreachable, 100);
  EXPECT_GT(facts(MazeShape::fractal).widest_level, 700);
}

TEST(Maze, SpiralWindsInAndOut) {
  const std::string picture =
      "111111111"
      "000000001"
      "111111101"
      "100000101"
      "101111101"
      "101000001"
      "101111111"
      "100000000"
      "111111111";
  const Grid maze = maze_of(MazeShape::spiral, 9, 9);
  std::string drawn;
  for (const Cell cell : maze.cells()) drawn += std::to_string(maze[cell]);
  EXPECT_EQ(drawn, picture);
}

TEST(Maze, RefusesASingleRow) {
  EXPECT_THROW(maze_of(MazeShape::open, 1, 5), std::invalid_argument);
}

/// Whether a row of walls with one to three gaps has every virus above it and only floor below.
bool has_bottleneck(const Grid& lab) {
  const std::vector<Cell> walls = lab.cells_with(1);
  if (walls.empty()) return false;
  const int row = walls.front().row;
  const int gaps = lab.cols() - static_cast<int>(walls.size());
  return walls.back().row == row && row < lab.rows() - 1 && 1 <= gaps && gaps <= 3 &&
         lab.cells_with(2).back().row < row;
}

bool has_shape(const Grid& lab, LabShape shape) {
  const std::vector<Cell> empty = lab.cells_with(0);
  switch (shape) {
    case LabShape::open:
      return count(lab, 1) == 0;
    case LabShape::rooms:
      return count(lab, 1) == lab.rows() + lab.cols() - 5 || empty.size() == 3;
    case LabShape::bottlenecks:
      return has_bottleneck(lab) || has_bottleneck(gen::rotated(lab, 1)) ||
             has_bottleneck(gen::rotated(lab, 2)) || has_bottleneck(gen::rotated(lab, 3));
    case LabShape::crowded:
      return empty.size() <= 6;
    case LabShape::unsavable:
      return std::none_of(empty.begin(), empty.end(),
                          [&](Cell cell) { return neighbours(lab, cell, 2).empty(); });
    case LabShape::scattered:
      return true;
  }
  return false;
}

TEST(Lab, KeepsTheRulesAndItsShapeAtEverySize) {
  gen::Random random(1);
  for (const auto& [name, shape] : gen::lab_shapes) {
    for (const Cell size : Grid(6, 6).cells()) {
      const int rows = 3 + size.row;
      const int cols = 3 + size.col;
      const int most = gen::most_viruses(shape, rows, cols);
      for (const int viruses : {1, 2, 3, std::min(most, 10), most}) {
        SCOPED_TRACE(testing::Message() << name << ' ' << rows << 'x' << cols << ' ' << viruses);
        const Grid lab = gen::make_lab(shape, rows, cols, viruses, random);
        ASSERT_TRUE(lab.rows() == rows && count(lab, 0) + count(lab, 1) + viruses == rows * cols);
        ASSERT_TRUE(count(lab, 2) == viruses && count(lab, 0) >= 3 && has_shape(lab, shape));
      }
      EXPECT_THROW(gen::make_lab(shape, rows, cols, most + 1, random), std::invalid_argument);
    }
  }
}

TEST(Lab, ScatteredWallsCoverAQuarter) {
  gen::Random random(1);
  EXPECT_NEAR(count(gen::make_lab(LabShape::scattered, 40, 40, 2, random), 1), 400, 60);
}

TEST(Polyomino, CountsAreTheKnownOnes) {
  std::vector<std::size_t> fixed;
  std::vector<std::size_t> one_sided;
  for (int cells = 1; cells <= 6; ++cells) {
    fixed.push_back(gen::fixed_polyominoes(cells).size());
    one_sided.push_back(gen::one_sided_polyominoes(cells).size());
  }
  EXPECT_EQ(fixed, (std::vector<std::size_t>{1, 2, 6, 19, 63, 216}));
  EXPECT_EQ(one_sided, (std::vector<std::size_t>{1, 1, 2, 7, 18, 60}));
}

TEST(Polyomino, TurnsClockwiseAndMirrors) {
  const gen::Polyomino ell{{0, 0}, {1, 0}, {2, 0}, {2, 1}};
  EXPECT_EQ(gen::rotated(ell, 1), (gen::Polyomino{{0, 0}, {0, 1}, {0, 2}, {1, 0}}));
  EXPECT_EQ(gen::rotated(ell, -1), gen::rotated(ell, 3));
  EXPECT_EQ(gen::mirrored(ell), (gen::Polyomino{{0, 1}, {1, 1}, {2, 0}, {2, 1}}));
  EXPECT_NE(gen::canonical(gen::mirrored(ell)), gen::canonical(ell));
}

using Shapes = std::multiset<gen::Polyomino>;

Shapes shapes_in(Grid grid, int value) {
  Shapes shapes;
  for (const Cell first : grid.cells()) {
    if (grid[first] != value) continue;
    gen::Polyomino shape;
    for (const std::vector<Cell>& level : flood(grid, {first}, value)) {
      shape.insert(shape.end(), level.begin(), level.end());
    }
    shapes.insert(gen::normalised(shape));
  }
  return shapes;
}

/// The shapes in `grid`, whichever way they are turned.
Shapes kinds_in(const Grid& grid, int value) {
  Shapes kinds;
  for (const gen::Polyomino& shape : shapes_in(grid, value)) kinds.insert(gen::canonical(shape));
  return kinds;
}

std::size_t count_distinct(const Shapes& shapes) {
  return std::set(shapes.begin(), shapes.end()).size();
}

bool keeps_rules(const Grid& grid, int value, int size, const gen::BoardOptions& options) {
  const Shapes shapes = shapes_in(grid, value);
  return grid.rows() == size && count(grid, 0) + count(grid, 1) == size * size && !shapes.empty() &&
         std::all_of(shapes.begin(), shapes.end(), [&](const gen::Polyomino& shape) {
           return options.min_cells <= std::ssize(shape) && std::ssize(shape) <= options.max_cells;
         });
}

gen::Puzzle puzzle_of(BoardShape shape, int size, const gen::BoardOptions& options = {}) {
  gen::Random random(size);
  return gen::make_puzzle(shape, size, random, options);
}

TEST(Grid, RegionsAreTheConnectedGroups) {
  const Grid table = puzzle_of(BoardShape::dense, 12).table;
  Shapes found;
  for (const std::vector<Cell>& region : gen::regions(table, 1)) {
    found.insert(gen::normalised(region));
  }
  EXPECT_TRUE(found == shapes_in(table, 1));
}

TEST(Board, KeepsTheRules) {
  for (const auto& [name, shape] : gen::board_shapes) {
    const bool needs_room = shape == BoardShape::catalogue || shape == BoardShape::strangers;
    for (const int size : needs_room ? std::vector{50} : std::vector{3, 4, 5, 6, 7, 10, 15}) {
      for (const auto& [min_cells, max_cells] : {std::pair{1, 6}, {1, 4}, {6, 6}}) {
        if (shape == BoardShape::checkerboard && min_cells > 1) continue;
        const gen::BoardOptions options{.min_cells = min_cells, .max_cells = max_cells};
        const gen::Puzzle puzzle = puzzle_of(shape, size, options);
        ASSERT_TRUE(keeps_rules(puzzle.board, 0, size, options) &&
                    keeps_rules(puzzle.table, 1, size, options))
            << name << " size=" << size << " cells=" << min_cells << ".." << max_cells;
      }
    }
  }
}

TEST(Board, CatalogueHasEveryPolyominoOnce) {
  const gen::Puzzle puzzle = puzzle_of(BoardShape::catalogue, 50);
  const Shapes holes = kinds_in(puzzle.board, 0);
  EXPECT_EQ(holes.size(), 89U);
  EXPECT_EQ(count_distinct(holes), 89U);
  EXPECT_TRUE(holes == kinds_in(puzzle.table, 1));
}

TEST(Board, RotationsTurnsEveryHoleAlike) {
  for (int turns = 0; turns < 4; ++turns) {
    const gen::Puzzle puzzle = puzzle_of(BoardShape::rotations, 20, {.turns = turns});
    Shapes expected;
    for (const auto& hole : shapes_in(puzzle.board, 0)) expected.insert(gen::rotated(hole, turns));
    EXPECT_GT(expected.size(), 10U);
    EXPECT_TRUE(expected == shapes_in(puzzle.table, 1)) << turns;
  }
}

TEST(Board, MirroredOffersADecoyForEveryHole) {
  const gen::Puzzle puzzle = puzzle_of(BoardShape::mirrored, 40);
  const Shapes holes = kinds_in(puzzle.board, 0);
  const Shapes pieces = kinds_in(puzzle.table, 1);
  int fillable = 0;
  for (const gen::Polyomino& hole : holes) {
    EXPECT_TRUE(pieces.contains(gen::canonical(gen::mirrored(hole))));
    fillable += pieces.contains(hole) ? 1 : 0;
  }
  EXPECT_EQ(holes.size(), 33U);  // every pair of mirror images
  EXPECT_EQ(fillable, 11);
}

TEST(Board, DuplicatesRepeatsAFewPolyominoes) {
  const gen::Puzzle puzzle = puzzle_of(BoardShape::duplicates, 30);
  Shapes all = kinds_in(puzzle.board, 0);
  all.merge(kinds_in(puzzle.table, 1));
  EXPECT_LE(count_distinct(all), 4U);
  EXPECT_GT(all.size(), 60U);
}

TEST(Board, DenseShapesLeaveNoRoom) {
  const Grid table = puzzle_of(BoardShape::dense, 20).table;
  for (const Cell cell : table.cells_with(0)) EXPECT_FALSE(neighbours(table, cell, 1).empty());
  EXPECT_GT(count(table, 1), 200);
  const gen::Puzzle twins = puzzle_of(BoardShape::twins, 20);
  EXPECT_GT(count(twins.table, 1), 200);
  EXPECT_TRUE(kinds_in(twins.board, 0) == kinds_in(twins.table, 1));
  EXPECT_EQ(shapes_in(puzzle_of(BoardShape::checkerboard, 50).board, 0).size(), 1250U);
}

TEST(Board, StrangersSetEveryHoleAgainstEveryOtherPiece) {
  std::map<gen::Polyomino, std::set<gen::Polyomino>> offered;
  for (int split = 0; split < gen::stranger_splits; ++split) {
    const gen::Puzzle puzzle = puzzle_of(BoardShape::strangers, 50, {.split = split});
    const Shapes pieces = kinds_in(puzzle.table, 1);
    for (const gen::Polyomino& hole : shapes_in(puzzle.board, 0)) {
      ASSERT_FALSE(pieces.contains(gen::canonical(hole)));
      offered[hole].insert(pieces.begin(), pieces.end());
    }
  }
  EXPECT_EQ(offered.size(), 307U);
  for (const auto& entry : offered) EXPECT_EQ(entry.second.size(), 88U);
}

TEST(Board, RefusesImpossibleOptions) {
  EXPECT_THROW(puzzle_of(BoardShape::dense, 2), std::invalid_argument);
  EXPECT_THROW(puzzle_of(BoardShape::dense, 9, {.max_cells = 7}), std::invalid_argument);
  EXPECT_THROW(puzzle_of(BoardShape::checkerboard, 9, {.min_cells = 2}), std::invalid_argument);
  EXPECT_THROW(puzzle_of(BoardShape::strangers, 9, {.max_cells = 1}), std::invalid_argument);
}

}  // namespace
