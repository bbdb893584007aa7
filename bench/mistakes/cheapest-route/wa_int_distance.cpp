// Total tolls are kept in int, which overflows.
#include <climits>
#include <cstdio>
#include <functional>
#include <queue>
#include <vector>
using namespace std;
typedef pair<int, int> pii;

vector<pii> road[100005];
int cost[100005];
bool done[100005];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        road[u].push_back(pii(v, w));
    }
    for (int i = 2; i <= n; i++) cost[i] = INT_MAX;
    priority_queue<pii, vector<pii>, greater<pii>> pq;
    pq.push(pii(0, 1));
    while (!pq.empty()) {
        int here = pq.top().second;
        pq.pop();
        if (done[here]) continue;
        done[here] = true;
        for (pii e : road[here]) {
            int total = cost[here] + e.second;
            if (total < cost[e.first]) {
                cost[e.first] = total;
                pq.push(pii(total, e.first));
            }
        }
    }
    printf("%d\n", cost[n] == INT_MAX ? -1 : cost[n]);
    return 0;
}
