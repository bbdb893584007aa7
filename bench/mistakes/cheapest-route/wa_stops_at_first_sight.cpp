// The search stops when a road first reaches town n, before that toll is known to be least.
#include <iostream>
#include <queue>
#include <vector>

struct State {
    int town;
    long long toll;
    bool operator<(const State& other) const { return toll > other.toll; }
};

long long cheapest(const std::vector<std::vector<State>>& roads, int target) {
    std::vector<bool> settled(roads.size(), false);
    std::priority_queue<State> open;
    open.push({1, 0});
    while (!open.empty()) {
        const State now = open.top();
        open.pop();
        if (settled[now.town]) continue;
        settled[now.town] = true;
        for (const State& road : roads[now.town]) {
            if (road.town == target) return now.toll + road.toll;
            if (!settled[road.town]) open.push({road.town, now.toll + road.toll});
        }
    }
    return -1;
}

int main() {
    std::ios::sync_with_stdio(false);
    int n, m;
    std::cin >> n >> m;
    std::vector<std::vector<State>> roads(n + 1);
    for (int i = 0; i < m; ++i) {
        int u, v, w;
        std::cin >> u >> v >> w;
        roads[u].push_back({v, w});
    }
    std::cout << cheapest(roads, n) << '\n';
}
