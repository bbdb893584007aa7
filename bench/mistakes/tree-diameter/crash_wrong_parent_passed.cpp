// The search passes on its own parent in place of itself, so it walks back and forth for ever.
#include <cstdio>
#include <vector>
using namespace std;

struct Edge { int to, len; };
vector<Edge> edges[100001];
int diameter;

int longest(int node, int parent) {
    int best = 0;
    for (const Edge& e : edges[node]) {
        if (e.to == parent) continue;
        int down = longest(e.to, parent) + e.len; // fails here
        if (best + down > diameter) diameter = best + down;
        if (down > best) best = down;
    }
    return best;
}

int main() {
    int v;
    scanf("%d", &v);
    for (int i = 0; i < v; i++) {
        int from;
        Edge e;
        scanf("%d", &from);
        while (scanf("%d", &e.to) == 1 && e.to != -1) {
            scanf("%d", &e.len);
            edges[from].push_back(e);
        }
    }
    longest(1, 0);
    printf("%d\n", diameter);
    return 0;
}
