// A typical solution of `maze`, with the headers that such solutions name most often.

#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>

using namespace std;

int main() {
  int n = 0;
  int m = 0;
  cin >> n >> m;
  vector<vector<char>> maze(n, vector<char>(m));
  for (auto& row : maze) {
    for (char& cell : row) cin >> cell;
  }

  const int down[] = {1, 0, -1, 0};
  const int across[] = {0, 1, 0, -1};
  vector<vector<int>> length(n, vector<int>(m));
  queue<pair<int, int>> waiting;
  length[0][0] = 1;
  waiting.push({0, 0});
  while (!waiting.empty()) {
    const auto [row, col] = waiting.front();
    waiting.pop();
    for (int step = 0; step < 4; ++step) {
      const int r = row + down[step];
      const int c = col + across[step];
      if (min(r, c) < 0 || r >= n || c >= m || maze[r][c] == '0' || length[r][c] != 0) continue;
      length[r][c] = length[row][col] + 1;
      waiting.push({r, c});
    }
  }
  cout << length[n - 1][m - 1] << '\n';
}
