// Maze search, by brute force.
//
// Idea: no search order at all. The best route to an open cell is one cell longer than the best
// route to its best neighbour. Sweep the grid, applying that rule, until nothing improves.
//
// Complexity: O((NM)^2) time, O(NM) memory.

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  std::vector<std::string> maze(rows);
  for (std::string& row : maze) std::cin >> row;

  // Indexed from 1, inside a frame of cells that stay unreachable.
  const int unreachable = rows * cols + 1;
  std::vector<std::vector<int>> best(rows + 2, std::vector<int>(cols + 2, unreachable));
  best[1][1] = 1;
  for (bool improved = true; improved;) {
    improved = false;
    for (int row = 1; row <= rows; ++row) {
      for (int col = 1; col <= cols; ++col) {
        const int nearest = std::min(
            {best[row - 1][col], best[row + 1][col], best[row][col - 1], best[row][col + 1]});
        if (maze[row - 1][col - 1] == '1' && nearest + 1 < best[row][col]) {
          best[row][col] = nearest + 1;
          improved = true;
        }
      }
    }
  }
  std::cout << best[rows][cols] << '\n';
  return 0;
}
