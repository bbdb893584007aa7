// DFS and BFS, by brute force.
//
// Idea: no stack, queue or sorting. Both orders grow a vertex at a time: take a listed vertex that
// still has an unlisted neighbour, and append its lowest such neighbour. Always taking the latest
// such vertex gives the depth-first order, and always the earliest gives the breadth-first order.
//
// Complexity: O(N^3 + M) time, O(N^2) memory.

#include <iostream>
#include <vector>

namespace {

using Matrix = std::vector<std::vector<bool>>;

enum class Prefer { latest, earliest };

/// The lowest unlisted neighbour of `vertex`, or 0.
int lowest_unlisted(const Matrix& joined, const std::vector<bool>& listed, int vertex) {
  for (int other = 1; other < static_cast<int>(joined.size()); ++other) {
    if (joined[vertex][other] && !listed[other]) return other;
  }
  return 0;
}

void print_order(const Matrix& joined, int start, Prefer prefer) {
  std::vector<bool> listed(joined.size());
  std::vector<int> order;
  for (int next = start; next != 0;) {
    std::cout << (order.empty() ? "" : " ") << next;
    listed[next] = true;
    order.push_back(next);
    next = 0;
    for (const int vertex : order) {
      const int candidate = lowest_unlisted(joined, listed, vertex);
      if (candidate != 0 && (next == 0 || prefer == Prefer::latest)) next = candidate;
    }
  }
  std::cout << '\n';
}

}  // namespace

int main() {
  int vertices = 0;
  int edges = 0;
  int start = 0;
  std::cin >> vertices >> edges >> start;
  Matrix joined(vertices + 1, std::vector<bool>(vertices + 1));
  for (int i = 0; i < edges; ++i) {
    int a = 0;
    int b = 0;
    std::cin >> a >> b;
    joined[a][b] = true;
    joined[b][a] = true;
  }
  print_order(joined, start, Prefer::latest);
  print_order(joined, start, Prefer::earliest);
  return 0;
}
