// Searches breadth-first, and walls up each cell as it joins the queue.

#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Visit {
  int row;
  int col;
  int length;
};

constexpr std::array<int, 4> down{1, 0, -1, 0};
constexpr std::array<int, 4> right{0, 1, 0, -1};

int main() {
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  std::vector<std::string> maze(n);
  for (std::string& row : maze) std::cin >> row;

  std::queue<Visit> waiting;
  waiting.push({0, 0, 1});
  maze[0][0] = '0';
  while (waiting.front().row != n - 1 || waiting.front().col != m - 1) {
    const Visit here = waiting.front();
    waiting.pop();
    for (int step = 0; step < 4; ++step) {
      const int row = here.row + down[step];
      const int col = here.col + right[step];
      if (row < 0 || row >= n || col < 0 || col >= m || maze[row][col] == '0') continue;
      maze[row][col] = '0';
      waiting.push({row, col, here.length + 1});
    }
  }
  std::cout << waiting.front().length << '\n';
}
