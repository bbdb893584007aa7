// One recursive search: the longest path that turns at a vertex joins its two deepest branches.

#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

using Tree = std::vector<std::vector<std::pair<int, int>>>;

int height(const Tree& tree, int vertex, int parent, int& diameter) {
  int deepest = 0;
  for (const auto& [next, length] : tree[vertex]) {
    if (next == parent) continue;
    const int branch = height(tree, next, vertex, diameter) + length;
    diameter = std::max(diameter, deepest + branch);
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
  height(tree, 1, 0, diameter);
  std::cout << diameter << '\n';
}
