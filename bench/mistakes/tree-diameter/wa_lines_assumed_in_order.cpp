// Line i is taken to describe vertex i, whatever number it begins with.
#include <cstring>
#include <iostream>
#include <vector>
using namespace std;

vector<pair<int, int>> tree[100001];
bool visited[100001];
int maxDist, maxNode = 1;

void dfs(int node, int dist) {
    visited[node] = true;
    if (dist > maxDist) {
        maxDist = dist;
        maxNode = node;
    }
    for (size_t i = 0; i < tree[node].size(); i++) {
        int next = tree[node][i].first;
        if (!visited[next]) dfs(next, dist + tree[node][i].second);
    }
}

int main() {
    ios_base::sync_with_stdio(false);
    int V;
    cin >> V;
    for (int i = 1; i <= V; i++) {
        int number, to, length;
        cin >> number;
        while (cin >> to && to != -1) {
            cin >> length;
            tree[i].push_back(make_pair(to, length));
        }
    }
    dfs(1, 0);
    memset(visited, false, sizeof(visited));
    maxDist = 0;
    dfs(maxNode, 0);
    cout << maxDist << endl;
    return 0;
}
