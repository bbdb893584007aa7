// Searches from every vertex, which takes V x V steps.

#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

using Tree = std::vector<std::vector<std::pair<int, int>>>;

int height(const Tree& tree, int vertex, int parent) {
  int deepest = 0;
  for (const auto& [next, length] : tree[vertex]) {
    if (next == parent) continue;
    const int branch = height(tree, next, vertex) + length;
    deepest = std::max(deepest, branch);
  }
  return deepest;
}

int main() {
  std::ios::sync_with_stdio(false);
  int n = 0;
  std::cin >> n;
  Tree tree(n + 1);
  for (int line = 0; line < n; ++line) {
    int vertex = 0;
    std::cin >> vertex;
    for (int next = 0, length = 0; std::cin >> next && next != -1;) {
      std::cin >> length;
      tree[vertex].emplace_back(next, length);
    }
  }
  int diameter = 0;
  for (int root = 1; root <= n; ++root) diameter = std::max(diameter, height(tree, root, 0));
  std::cout << diameter << '\n';
}
