#include <iostream>
#include <vector>
#include <queue>
#include <string>
using namespace std;

// cell (i, j) is vertex i * m + j
vector<int> adj[10000];
int level[10000];

void addEdge(int u, int v) {
    adj[u].push_back(v);
    adj[v].push_back(u);
}

void bfs(int source) {
    queue<int> q;
    level[source] = 1;
    q.push(source);
    while (!q.empty()) {
        int u = q.front();
        q.pop();
        for (int v : adj[u]) {
            if (level[v] == 0) {
                level[v] = level[u] + 1;
                q.push(v);
            }
        }
    }
}

int main() {
    int n, m;
    cin >> n >> m;
    string s[100];
    for (int i = 0; i < n; i++) cin >> s[i];

    // build the graph
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            if (s[i][j] == '0') continue;
            if (i + 1 < n && s[i + 1][j] == '1') addEdge(i * m + j, (i + 1) * m + j);
            if (j + 1 < m && s[i][j + 1] == '1') addEdge(i * m + j, i * m + j + 1);
        }
    }

    bfs(0);
    cout << level[n * m - 1] << endl;
    return 0;
}
