#include <iostream>
#include <queue>
#include <string>
#include <vector>

using namespace std;

struct Node {
    int row;
    int col;
    int count;
};

const int dr[4] = {-1, 0, 1, 0};
const int dc[4] = {0, 1, 0, -1};

int shortestPath(const vector<string>& grid) {
    int rows = grid.size();
    int cols = grid[0].size();
    vector<vector<bool>> seen(rows, vector<bool>(cols, false));

    queue<Node> q;
    q.push({0, 0, 1});
    seen[0][0] = true;

    while (!q.empty()) {
        Node now = q.front();
        q.pop();

        if (now.row == rows - 1 && now.col == cols - 1) {
            return now.count;
        }

        for (int d = 0; d < 4; ++d) {
            int r = now.row + dr[d];
            int c = now.col + dc[d];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (seen[r][c] || grid[r][c] == '0') continue;
            seen[r][c] = true;
            q.push({r, c, now.count + 1});
        }
    }
    return -1;
}

int main() {
    int n, m;
    cin >> n >> m;

    vector<string> grid(n);
    for (int i = 0; i < n; ++i) {
        cin >> grid[i];
    }

    cout << shortestPath(grid) << '\n';
    return 0;
}
