// Only three of a piece's four orientations are compared with a hole.
#include <bits/stdc++.h>
using namespace std;
using pii = pair<int, int>;

vector<vector<pii>> groups(vector<vector<int>>& g, int v) {
    int n = g.size(), d[5] = {0, 1, 0, -1, 0};
    vector<vector<pii>> res;
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {
        if (g[i][j] != v) continue;
        vector<pii> q{{i, j}};
        g[i][j] = 2;
        for (size_t h = 0; h < q.size(); h++) for (int k = 0; k < 4; k++) {
            int x = q[h].first + d[k], y = q[h].second + d[k + 1];
            if (x < 0 || y < 0 || x >= n || y >= n || g[x][y] != v) continue;
            g[x][y] = 2;
            q.push_back({x, y});
        }
        res.push_back(q);
    }
    return res;
}

long long mask(const vector<pii>& s) {
    int mx = 99, my = 99;
    for (auto [x, y] : s) mx = min(mx, x), my = min(my, y);
    long long r = 0;
    for (auto [x, y] : s) r |= 1LL << ((x - mx) * 6 + y - my);
    return r;
}

int solution(vector<vector<int>> game_board, vector<vector<int>> table) {
    map<long long, int> holes;
    for (auto& h : groups(game_board, 0)) holes[mask(h)]++;
    int ans = 0;
    for (auto& p : groups(table, 1)) {
        for (int r = 0; r < 3; r++) {
            if (holes[mask(p)] > 0) {
                holes[mask(p)]--;
                ans += p.size();
                break;
            }
            for (auto& c : p) c = {c.second, -c.first};
        }
    }
    return ans;
}
