#include <iostream>
#include <string>
#include <queue>

using namespace std;

int n, m;
int graph[201][201];

// 이동할 네 방향 (상, 하, 좌, 우)
int dx[] = {-1, 1, 0, 0};
int dy[] = {0, 0, -1, 1};

int bfs(int x, int y) {
    queue<pair<int, int> > q;
    q.push({x, y});
    // 큐가 빌 때까지 반복
    while(!q.empty()) {
        int x = q.front().first;
        int y = q.front().second;
        q.pop();
        for (int i = 0; i < 4; i++) {
            int nx = x + dx[i];
            int ny = y + dy[i];
            if (nx < 0 || nx >= n || ny < 0 || ny >= m) continue;
            // 벽
            if (graph[nx][ny] == 0) continue;
            if (graph[nx][ny] == 1) {
                graph[nx][ny] = graph[x][y] + 1;
                q.push({nx, ny});
            }
        }
    }
    return graph[n - 1][m - 1];
}

int main(void) {
    cin >> n >> m;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            scanf("%1d", &graph[i][j]);
        }
    }
    cout << bfs(0, 0) << '\n';
    return 0;
}
