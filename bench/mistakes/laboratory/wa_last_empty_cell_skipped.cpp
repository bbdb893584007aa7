// The wall loops stop one short, so the last empty cell never gets a wall.
#include <bits/stdc++.h>
using namespace std;

int n, m, a[8][8], b[8][8];

void spread(int x, int y) {
    static const int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};
    for (int d = 0; d < 4; d++) {
        int nx = x + dx[d], ny = y + dy[d];
        if (nx < 0 || ny < 0 || nx >= n || ny >= m || b[nx][ny]) continue;
        b[nx][ny] = 2;
        spread(nx, ny);
    }
}

int main() {
    cin >> n >> m;
    vector<pair<int, int>> e, virus;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            cin >> a[i][j];
            if (a[i][j] == 0) e.push_back({i, j});
            if (a[i][j] == 2) virus.push_back({i, j});
        }
    int last = e.size() - 1, ret = 0;
    for (int i = 0; i < last; i++)
        for (int j = i + 1; j < last; j++)
            for (int k = j + 1; k < last; k++) {
                memcpy(b, a, sizeof a);
                for (int w : {i, j, k}) b[e[w].first][e[w].second] = 1;
                for (auto p : virus) spread(p.first, p.second);
                int cnt = 0;
                for (auto p : e) cnt += b[p.first][p.second] == 0;
                ret = max(ret, cnt);
            }
    cout << ret << '\n';
}
