// The tolls of arrivals at town n are collected, and the least is read even when there is none.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
typedef pair<ll, int> P;

vector<P> G[100010];
bool vis[100010];

int main() {
    ios::sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= m; i++) {
        int u, v, w;
        cin >> u >> v >> w;
        G[u].push_back(P(w, v));
    }
    vector<ll> arrivals;
    priority_queue<P, vector<P>, greater<P>> heap;
    heap.push(P(0, 1));
    while (!heap.empty()) {
        P now = heap.top();
        heap.pop();
        if (now.second == n) arrivals.push_back(now.first);
        if (vis[now.second]) continue;
        vis[now.second] = true;
        for (P e : G[now.second]) heap.push(P(now.first + e.first, e.second));
    }
    cout << arrivals.front() << endl; // fails here
    return 0;
}
