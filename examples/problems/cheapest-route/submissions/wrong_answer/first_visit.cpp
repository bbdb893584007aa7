// Fixes the cost of a town when it is first reached, as a breadth-first search would.
#include <functional>
#include <iostream>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

struct Road {
  int to = 0;
  int toll = 0;
};

int main() {
  std::ios::sync_with_stdio(false);
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  std::vector<std::vector<Road>> roads(n + 1);
  for (int i = 0; i < m; ++i) {
    int from = 0;
    Road road;
    std::cin >> from >> road.to >> road.toll;
    roads[from].push_back(road);
  }

  constexpr long long unreached = std::numeric_limits<long long>::max();
  using Entry = std::pair<long long, int>;
  std::vector<long long> best(n + 1, unreached);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
  best[1] = 0;
  heap.emplace(0, 1);
  while (!heap.empty()) {
    const auto [cost, town] = heap.top();
    heap.pop();
    for (const Road& road : roads[town]) {
      if (best[road.to] == unreached) {
        best[road.to] = cost + road.toll;
        heap.emplace(best[road.to], road.to);
      }
    }
  }
  std::cout << (best[n] == unreached ? -1 : best[n]) << '\n';
}
