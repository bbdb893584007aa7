// The global adjacency array has 1000 entries, but vertices are numbered up to 1000.
#include <bits/stdc++.h>
using namespace std;

set<int> adj[1000];
int state[1005];

void dfs(int u) {
    state[u] = 1;
    printf("%d ", u);
    for (int v : adj[u])
        if (state[v] != 1) dfs(v);
}

int main() {
    int n, m, s;
    scanf("%d %d %d", &n, &m, &s);
    for (int i = 0; i < m; i++) {
        int e[2];
        scanf("%d %d", &e[0], &e[1]);
        for (int side = 0; side < 2; side++)
            adj[e[side]].insert(e[1 - side]); // fails here
    }
    dfs(s);
    puts("");
    deque<int> q{s};
    state[s] = 2;
    for (; !q.empty(); q.pop_front()) {
        printf("%d ", q[0]);
        for (int v : adj[q[0]])
            if (state[v] != 2) state[v] = 2, q.push_back(v);
    }
    puts("");
}
