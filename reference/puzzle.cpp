// Filling a puzzle.
//
// Idea: give each shape a key that ignores position and rotation: sort its cells, measure them from
// the first, and keep the least of its four rotations. A piece fills a hole exactly when their keys
// are equal. Pieces with one key are interchangeable, so each hole may take any that is left.
//
// Complexity: O(n^2) time and memory, since shapes have at most six cells and 89 keys.

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

namespace {

using Cell = std::pair<int, int>;  // row, column
using Shape = std::vector<Cell>;
using Grid = std::vector<std::vector<int>>;

constexpr std::array<Cell, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

/// Removes from `grid` the group of cells that have the value of `first`, and returns it.
Shape take_shape(Grid& grid, Cell first) {
  const int size = static_cast<int>(grid.size());
  const int value = grid[first.first][first.second];
  grid[first.first][first.second] = 1 - value;
  Shape shape{first};
  for (std::size_t i = 0; i < shape.size(); ++i) {
    for (const auto& [down, right] : steps) {
      const int row = shape[i].first + down;
      const int col = shape[i].second + right;
      if (row < 0 || row >= size || col < 0 || col >= size || grid[row][col] != value) continue;
      grid[row][col] = 1 - value;
      shape.emplace_back(row, col);
    }
  }
  return shape;
}

Shape key_of(Shape shape) {
  Shape least;
  for (int turn = 0; turn < 4; ++turn) {
    for (Cell& cell : shape) cell = {cell.second, -cell.first};
    std::sort(shape.begin(), shape.end());
    const Cell origin = shape.front();
    for (Cell& cell : shape) cell = {cell.first - origin.first, cell.second - origin.second};
    if (least.empty() || shape < least) least = shape;
  }
  return least;
}

/// How many groups of `value` have each key.
std::map<Shape, int> count_shapes(Grid grid, int value) {
  const int size = static_cast<int>(grid.size());
  std::map<Shape, int> counts;
  for (int row = 0; row < size; ++row) {
    for (int col = 0; col < size; ++col) {
      if (grid[row][col] == value) ++counts[key_of(take_shape(grid, {row, col}))];
    }
  }
  return counts;
}

}  // namespace

int solution(std::vector<std::vector<int>> game_board, std::vector<std::vector<int>> table) {
  std::map<Shape, int> pieces = count_shapes(std::move(table), 1);
  int filled = 0;
  for (const auto& [key, holes] : count_shapes(std::move(game_board), 0)) {
    filled += std::min(holes, pieces[key]) * static_cast<int>(key.size());
  }
  return filled;
}
