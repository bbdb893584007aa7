// Keeps a V x V matrix of distances, which is 40 GB for the largest trees.

#include <algorithm>
#include <iostream>
#include <vector>

using Tree = std::vector<std::vector<int>>;

int height(const Tree& tree, int vertex, int parent, int& diameter) {
  int deepest = 0;
  for (int next = 1; next < static_cast<int>(tree.size()); ++next) {
    const int length = tree[vertex][next];
    if (length == -1 || next == parent) continue;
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
  Tree tree(n + 1, std::vector<int>(n + 1, -1));
  for (int line = 0; line < n; ++line) {
    int vertex = 0;
    std::cin >> vertex;
    for (int next = 0, length = 0; std::cin >> next && next != -1;) {
      std::cin >> length;
      tree[vertex][next] = length;
    }
  }
  int diameter = 0;
  height(tree, 1, 0, diameter);
  std::cout << diameter << '\n';
}
