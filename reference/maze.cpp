// Maze search.
//
// Idea: a breadth-first search reaches cells in the order of their distance from the start, so the
// first route that reaches a cell is a shortest one. A cell is marked when it joins the queue, and
// therefore joins it only once.
//
// Complexity: O(NM) time and memory.

#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

namespace {

struct Cell {
  int row;
  int col;
};

constexpr std::array<Cell, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

int fewest_cells(const std::vector<std::string>& maze, int rows, int cols) {
  // The cells on a shortest route to each cell, both ends counted; 0 until the cell is reached.
  std::vector<std::vector<int>> length(rows, std::vector<int>(cols));
  std::queue<Cell> waiting;
  length[0][0] = 1;
  waiting.push({0, 0});
  while (!waiting.empty()) {
    const Cell here = waiting.front();
    waiting.pop();
    for (const Cell step : steps) {
      const int row = here.row + step.row;
      const int col = here.col + step.col;
      if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
      if (maze[row][col] == '0' || length[row][col] != 0) continue;
      length[row][col] = length[here.row][here.col] + 1;
      waiting.push({row, col});
    }
  }
  return length[rows - 1][cols - 1];
}

}  // namespace

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  std::vector<std::string> maze(rows);
  for (std::string& row : maze) std::cin >> row;
  std::cout << fewest_cells(maze, rows, cols) << '\n';
  return 0;
}
