#include <bits/stdc++.h>
using namespace std;

int n, m;
bool wall[100][100], visited[100][100];
pair<int, int> parent[100][100];
const int dy[] = {1, 0, -1, 0}, dx[] = {0, 1, 0, -1};

bool OOB(int y, int x) { return y < 0 || y >= n || x < 0 || x >= m; }

void bfs() {
    queue<pair<int, int>> q;
    q.push({0, 0});
    visited[0][0] = true;
    while (!q.empty()) {
        auto cur = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int ny = cur.first + dy[d], nx = cur.second + dx[d];
            if (OOB(ny, nx) || wall[ny][nx] || visited[ny][nx]) continue;
            visited[ny][nx] = true;
            parent[ny][nx] = cur;
            q.push({ny, nx});
        }
    }
}

// walk back from the exit and count the cells
int trace(int y, int x) {
    if (y == 0 && x == 0) return 1;
    return trace(parent[y][x].first, parent[y][x].second) + 1;
}

int main() {
    cin.tie(0)->sync_with_stdio(0);
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            char c;
            cin >> c;
            wall[i][j] = (c == '0');
        }
    bfs();
    cout << trace(n - 1, m - 1);
}
