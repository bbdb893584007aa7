#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <limits>
#include <vector>

#include "gen/require.hpp"

namespace gen {

/// A position in a grid, from 0. Cells sort in reading order.
struct Cell {
  int row = 0;
  int col = 0;

  friend auto operator<=>(const Cell&, const Cell&) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col}; }
  friend Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col}; }
};

/// One step right, down, left and up: clockwise.
inline constexpr std::array<Cell, 4> directions{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

/// A rectangle of integers with at least one cell.
class Grid {
 public:
  Grid(int rows, int cols, int value = 0) : rows_(rows), cols_(cols) {
    require_at_least("rows", rows, 1);
    require_between("cols", cols, 1, std::numeric_limits<int>::max() / rows);
    values_.assign(static_cast<std::size_t>(rows) * cols, value);
  }

  int rows() const { return rows_; }
  int cols() const { return cols_; }

  bool contains(Cell cell) const {
    return 0 <= cell.row && cell.row < rows_ && 0 <= cell.col && cell.col < cols_;
  }

  /// Whether `cell` is inside the grid and has `value`.
  bool holds(Cell cell, int value) const { return contains(cell) && (*this)[cell] == value; }

  /// `cell` must be inside the grid.
  int& operator[](Cell cell) { return values_[cell.row * cols_ + cell.col]; }
  int operator[](Cell cell) const { return values_[cell.row * cols_ + cell.col]; }

  /// Every cell, in reading order.
  std::vector<Cell> cells() const {
    std::vector<Cell> all;
    all.reserve(values_.size());
    for (int row = 0; row < rows_; ++row) {
      for (int col = 0; col < cols_; ++col) all.push_back({row, col});
    }
    return all;
  }

  /// The cells that have `value`, in reading order.
  std::vector<Cell> cells_with(int value) const {
    std::vector<Cell> found;
    for (const Cell cell : cells()) {
      if ((*this)[cell] == value) found.push_back(cell);
    }
    return found;
  }

  /// Sets the rectangle with the opposite corners `a` and `b`, both inside the grid, to `value`.
  void fill(Cell a, Cell b, int value) {
    require(contains(a) && contains(b), "a rectangle must lie inside its grid");
    const Cell first{a.row < b.row ? a.row : b.row, a.col < b.col ? a.col : b.col};
    const Cell last = a + b - first;
    for (int row = first.row; row <= last.row; ++row) {
      for (int col = first.col; col <= last.col; ++col) (*this)[{row, col}] = value;
    }
  }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  int rows_;
  int cols_;
  std::vector<int> values_;
};

/// `grid` with its rows and columns exchanged.
inline Grid transposed(const Grid& grid) {
  Grid result(grid.cols(), grid.rows());
  for (const Cell cell : grid.cells()) result[{cell.col, cell.row}] = grid[cell];
  return result;
}

/// `grid` after `turns` clockwise quarter turns; negative turns go the other way.
inline Grid rotated(Grid grid, int turns) {
  for (int left = (turns % 4 + 4) % 4; left > 0; --left) {
    Grid next(grid.cols(), grid.rows());
    for (const Cell cell : grid.cells()) next[{cell.col, grid.rows() - 1 - cell.row}] = grid[cell];
    grid = next;
  }
  return grid;
}

/// The four-connected groups of cells that have `value`, in the reading order of their first cells.
inline std::vector<std::vector<Cell>> regions(const Grid& grid, int value) {
  std::vector<std::vector<Cell>> found;
  Grid seen(grid.rows(), grid.cols());
  for (const Cell first : grid.cells_with(value)) {
    if (seen[first] != 0) continue;
    seen[first] = 1;
    std::vector<Cell> region{first};
    for (std::size_t i = 0; i < region.size(); ++i) {
      for (const Cell step : directions) {
        const Cell next = region[i] + step;
        if (!grid.holds(next, value) || seen[next] != 0) continue;
        seen[next] = 1;
        region.push_back(next);
      }
    }
    found.push_back(region);
  }
  return found;
}

}  // namespace gen
