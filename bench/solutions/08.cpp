#include <iostream>
#include <vector>
#include <queue>
#include <algorithm>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    int n, m;
    cin >> n >> m;

    vector<string> v(n);
    for (auto& s : v) cin >> s;

    vector<vector<int>> d(n, vector<int>(m, 0));
    int dx[] = {1, -1, 0, 0};
    int dy[] = {0, 0, 1, -1};

    queue<pair<int, int>> q;
    q.emplace(0, 0);
    d[0][0] = 1;

    while (!q.empty()) {
        auto [x, y] = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int nx = x + dx[k], ny = y + dy[k];
            if (0 <= nx && nx < n && 0 <= ny && ny < m && v[nx][ny] == '1' && !d[nx][ny]) {
                d[nx][ny] = d[x][y] + 1;
                q.emplace(nx, ny);
            }
        }
    }

    cout << d[n - 1][m - 1] << "\n";
}
