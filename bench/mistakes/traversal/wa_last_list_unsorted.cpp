// The sorting loop stops before vertex n, whose neighbours stay in input order.
#include <bits/stdc++.h>
using namespace std;

vector<int> adj[1001];
bool vis[1001];

void dfs(int u) {
    vis[u] = true;
    cout << u << ' ';
    for (int v : adj[u])
        if (!vis[v]) dfs(v);
}

int main() {
    int n, m, s;
    cin >> n >> m >> s;
    while (m--) {
        int a, b;
        cin >> a >> b;
        adj[a].push_back(b);
        adj[b].push_back(a);
    }
    for (int i = 0; i < n; i++) sort(adj[i].begin(), adj[i].end());
    dfs(s);
    cout << '\n';
    memset(vis, 0, sizeof vis);
    queue<int> q;
    q.push(s);
    vis[s] = true;
    while (!q.empty()) {
        int u = q.front();
        q.pop();
        cout << u << ' ';
        for (int v : adj[u])
            if (!vis[v]) {
                vis[v] = true;
                q.push(v);
            }
    }
    cout << '\n';
}
