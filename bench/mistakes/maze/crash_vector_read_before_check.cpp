// A neighbour's cell is read from the vector before its row is checked against the bottom edge.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<int>> grid(n, vector<int>(m));
    for (auto& row : grid) {
        for (int& cell : row) {
            char digit;
            cin >> digit;
            cell = digit == '1' ? 0 : -1;
        }
    }
    const int dr[] = {-1, 1, 0, 0};
    const int dc[] = {0, 0, -1, 1};
    queue<pair<int, int>> q;
    q.emplace(0, 0);
    grid[0][0] = 1;
    while (!q.empty()) {
        int r = q.front().first, c = q.front().second;
        q.pop();
        if (r == n - 1 && c == m - 1) break;
        for (int i = 0; i < 4; i++) {
            int nr = r + dr[i], nc = c + dc[i];
            if (nr < 0 || nc < 0 || nc >= m) continue;
            if (grid[nr][nc] == 0 && nr < n) { // fails here
                grid[nr][nc] = grid[r][c] + 1;
                q.emplace(nr, nc);
            }
        }
    }
    cout << grid[n - 1][m - 1] << endl;
}
