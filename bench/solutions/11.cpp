#include <bits/stdc++.h>
using namespace std;

typedef long long ll;
typedef pair<int, int> pii;
#define fastio ios::sync_with_stdio(0), cin.tie(0), cout.tie(0)
#define rep(i, n) for (int i = 0; i < (n); i++)
const int INF = 1e9;

int n, m;
string s[111];
int d[111][111];

void solve() {
    cin >> n >> m;
    rep(i, n) cin >> s[i];
    rep(i, n) rep(j, m) d[i][j] = INF;
    deque<pii> q = {{0, 0}};
    d[0][0] = 1;
    while (q.size()) {
        auto [r, c] = q[0];
        q.pop_front();
        rep(k, 4) {
            int nr = r + "0121"[k] - '1', nc = c + "1210"[k] - '1';
            if (min(nr, nc) < 0 || nr >= n || nc >= m) continue;
            if (s[nr][nc] == '0' || d[nr][nc] != INF) continue;
            d[nr][nc] = d[r][c] + 1;
            q.push_back({nr, nc});
        }
    }
    cout << d[n - 1][m - 1] << '\n';
}

int main() {
    fastio;
    int t = 1;
    // cin >> t;
    while (t--) solve();
}
