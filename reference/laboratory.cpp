// Laboratory.
//
// Idea: at most 62 cells are empty, so there are at most C(62, 3) = 37,820 ways to place the walls.
// Try them all. For each, flood a copy of the map from every virus and count what stays empty.
//
// Complexity: O((NM)^4) time, about 10 million steps; O(NM) memory.

#include <algorithm>
#include <array>
#include <cstddef>
#include <iostream>
#include <vector>

namespace {

constexpr int empty = 0;
constexpr int wall = 1;
constexpr int virus = 2;

struct Cell {
  int row;
  int col;
};

constexpr std::array<Cell, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

using Lab = std::vector<std::vector<int>>;

std::vector<Cell> cells_with(const Lab& lab, int value) {
  std::vector<Cell> cells;
  for (int row = 0; row < static_cast<int>(lab.size()); ++row) {
    for (int col = 0; col < static_cast<int>(lab[row].size()); ++col) {
      if (lab[row][col] == value) cells.push_back({row, col});
    }
  }
  return cells;
}

/// Takes the map by value: the next choice of walls must not see this one's walls or virus.
int clean_cells(Lab lab, const std::array<Cell, 3>& new_walls) {
  const int rows = static_cast<int>(lab.size());
  const int cols = static_cast<int>(lab[0].size());
  for (const Cell cell : new_walls) lab[cell.row][cell.col] = wall;
  std::vector<Cell> spreading = cells_with(lab, virus);
  while (!spreading.empty()) {
    const Cell here = spreading.back();
    spreading.pop_back();
    for (const Cell step : steps) {
      const int row = here.row + step.row;
      const int col = here.col + step.col;
      if (row < 0 || row >= rows || col < 0 || col >= cols || lab[row][col] != empty) continue;
      lab[row][col] = virus;
      spreading.push_back({row, col});
    }
  }
  return static_cast<int>(cells_with(lab, empty).size());
}

}  // namespace

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  Lab lab(rows, std::vector<int>(cols));
  for (std::vector<int>& row : lab) {
    for (int& value : row) std::cin >> value;
  }

  const std::vector<Cell> sites = cells_with(lab, empty);
  int best = 0;
  for (std::size_t a = 0; a < sites.size(); ++a) {
    for (std::size_t b = a + 1; b < sites.size(); ++b) {
      for (std::size_t c = b + 1; c < sites.size(); ++c) {
        best = std::max(best, clean_cells(lab, {sites[a], sites[b], sites[c]}));
      }
    }
  }
  std::cout << best << '\n';
  return 0;
}
