// Keeps only the first million characters of a line, and the centre of a star needs more.

#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>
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
  for (std::string text; std::getline(std::cin >> std::ws, text);) {
    std::istringstream line(text.substr(0, 1000000));
    int vertex = 0;
    line >> vertex;
    for (int next = 0, length = 0; line >> next >> length;) tree[vertex].emplace_back(next, length);
  }
  int diameter = 0;
  height(tree, 1, 0, diameter);
  std::cout << diameter << '\n';
}
