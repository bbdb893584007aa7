// Tries every route by backtracking, and an open maze has exponentially many.

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

void walk(std::vector<std::string>& maze, int row, int col, int length, int& best) {
  const int n = static_cast<int>(maze.size());
  const int m = static_cast<int>(maze[0].size());
  if (row < 0 || row >= n || col < 0 || col >= m || maze[row][col] == '0') return;
  if (row == n - 1 && col == m - 1) {
    best = std::min(best, length);
    return;
  }
  maze[row][col] = '0';
  walk(maze, row + 1, col, length + 1, best);
  walk(maze, row, col + 1, length + 1, best);
  walk(maze, row - 1, col, length + 1, best);
  walk(maze, row, col - 1, length + 1, best);
  maze[row][col] = '1';
}

int main() {
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  std::vector<std::string> maze(n);
  for (std::string& row : maze) std::cin >> row;
  int best = n * m;
  walk(maze, 0, 0, 1, best);
  std::cout << best << '\n';
}
