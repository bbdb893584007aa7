#include <iostream>
#include <string>
#include <vector>
using namespace std;

using Cell = pair<int, int>;

int n, m;
vector<string> board;

// Takes a cell if it is open, and closes it so nobody takes it again.
void take(int r, int c, vector<Cell>& out) {
  if (r < 0 || c < 0 || r == n || c == m || board[r][c] != '1') return;
  board[r][c] = '#';
  out.emplace_back(r, c);
}

int main() {
  cin >> n >> m;
  board.resize(n);
  for (string& line : board) cin >> line;

  vector<Cell> frontier;
  take(0, 0, frontier);

  int length = 1;
  while (board[n - 1][m - 1] != '#') {
    vector<Cell> upcoming;
    for (Cell p : frontier) {
      take(p.first + 1, p.second, upcoming);
      take(p.first - 1, p.second, upcoming);
      take(p.first, p.second + 1, upcoming);
      take(p.first, p.second - 1, upcoming);
    }
    frontier = upcoming;
    ++length;
  }
  cout << length << '\n';
}
