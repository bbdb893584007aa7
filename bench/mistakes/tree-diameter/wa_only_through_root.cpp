// Only paths that pass through vertex 1 are considered.
#include <bits/stdc++.h>
using namespace std;
using ll = long long;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<vector<pair<int, ll>>> g(n + 1);
    for (int i = 0; i < n; i++) {
        int u, v;
        cin >> u;
        for (cin >> v; v != -1; cin >> v) {
            ll w;
            cin >> w;
            g[u].emplace_back(v, w);
        }
    }
    function<ll(int, int)> height = [&](int u, int p) {
        ll h = 0;
        for (auto [v, w] : g[u])
            if (v != p) h = max(h, height(v, u) + w);
        return h;
    };
    vector<ll> arms{0};
    for (auto [v, w] : g[1]) arms.push_back(height(v, 1) + w);
    sort(arms.rbegin(), arms.rend());
    cout << arms[0] + arms[1] << "\n";
}
