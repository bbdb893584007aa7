// The distances are 64-bit, but infinity is the 32-bit 0x3f3f3f3f, which a real route can exceed.
#include <bits/stdc++.h>
using namespace std;
#define ll long long
#define pb push_back
const ll INF = 0x3f3f3f3f;

int main() {
    ios::sync_with_stdio(false); cin.tie(NULL);
    int n, m; cin >> n >> m;
    vector<vector<pair<int, ll>>> g(n + 1);
    while (m--) {
        int u, v; ll w; cin >> u >> v >> w;
        g[u].pb({v, w});
    }
    vector<ll> d(n + 1, INF);
    set<pair<ll, int>> s;
    d[1] = 0;
    s.insert({0, 1});
    while (s.size()) {
        int u = s.begin()->second;
        s.erase(s.begin());
        for (auto [v, w] : g[u]) if (d[u] + w < d[v]) {
            s.erase({d[v], v});
            d[v] = d[u] + w;
            s.insert({d[v], v});
        }
    }
    cout << (d[n] == INF ? -1 : d[n]) << "\n";
}
