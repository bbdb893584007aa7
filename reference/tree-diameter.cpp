// Diameter of a tree.
//
// Idea: in a tree with positive distances, a vertex farthest from any start is an end of some
// longest path. So search once to find such an end, and once more from there to measure the path.
// The search keeps its own stack, because a tree can be 100,000 vertices deep.
//
// Complexity: O(V) time and memory. The answer is at most 99,999 x 10,000, which fits in an int.

#include <iostream>
#include <vector>

namespace {

struct Edge {
  int to;
  int length;
};

using Tree = std::vector<std::vector<Edge>>;

struct Visit {
  int vertex;
  int parent;
  int distance;
};

Visit farthest_from(const Tree& tree, int start) {
  Visit farthest{start, 0, 0};
  std::vector<Visit> pending{farthest};
  while (!pending.empty()) {
    const Visit here = pending.back();
    pending.pop_back();
    if (here.distance > farthest.distance) farthest = here;
    for (const Edge edge : tree[here.vertex]) {
      if (edge.to == here.parent) continue;
      pending.push_back({edge.to, here.vertex, here.distance + edge.length});
    }
  }
  return farthest;
}

Tree read_tree() {
  int vertices = 0;
  std::cin >> vertices;
  Tree tree(vertices + 1);
  for (int line = 0; line < vertices; ++line) {
    int vertex = 0;  // the lines come in any order
    std::cin >> vertex;
    for (Edge edge{}; std::cin >> edge.to && edge.to != -1;) {
      std::cin >> edge.length;
      tree[vertex].push_back(edge);
    }
  }
  return tree;
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  const Tree tree = read_tree();
  const int one_end = farthest_from(tree, 1).vertex;
  std::cout << farthest_from(tree, one_end).distance << '\n';
  return 0;
}
