// DFS and BFS.
//
// Idea: sort every adjacency list once, and both searches meet the lowest-numbered neighbour first.
// The depth-first search marks a vertex when it enters it; the breadth-first search marks a vertex
// when it queues it. Repeated edges then do no harm: the second copy leads to a marked vertex.
//
// Complexity: O(N + M log M) time, O(N + M) memory.

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <vector>

namespace {

using Graph = std::vector<std::vector<int>>;

void explore(const Graph& graph, int vertex, std::vector<bool>& seen, std::vector<int>& order) {
  seen[vertex] = true;
  order.push_back(vertex);
  for (const int next : graph[vertex]) {
    if (!seen[next]) explore(graph, next, seen, order);
  }
}

std::vector<int> depth_first_order(const Graph& graph, int start) {
  std::vector<bool> seen(graph.size());
  std::vector<int> order;
  explore(graph, start, seen, order);
  return order;
}

std::vector<int> breadth_first_order(const Graph& graph, int start) {
  std::vector<bool> seen(graph.size());
  seen[start] = true;
  std::vector<int> order{start};  // also the queue: everything from `head` on is waiting
  for (std::size_t head = 0; head < order.size(); ++head) {
    for (const int next : graph[order[head]]) {
      if (seen[next]) continue;
      seen[next] = true;
      order.push_back(next);
    }
  }
  return order;
}

void print(const std::vector<int>& order) {
  for (std::size_t i = 0; i < order.size(); ++i) std::cout << (i > 0 ? " " : "") << order[i];
  std::cout << '\n';
}

}  // namespace

int main() {
  int vertices = 0;
  int edges = 0;
  int start = 0;
  std::cin >> vertices >> edges >> start;
  Graph graph(vertices + 1);
  for (int i = 0; i < edges; ++i) {
    int a = 0;
    int b = 0;
    std::cin >> a >> b;
    graph[a].push_back(b);
    graph[b].push_back(a);
  }
  for (std::vector<int>& neighbours : graph) std::sort(neighbours.begin(), neighbours.end());

  print(depth_first_order(graph, start));
  print(breadth_first_order(graph, start));
  return 0;
}
