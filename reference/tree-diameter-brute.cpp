// Diameter of a tree, by brute force.
//
// Idea: use nothing that is special to trees. Floyd-Warshall finds the distance between every two
// vertices, and the answer is the largest of them.
//
// Complexity: O(V^3) time, O(V^2) memory; for a few hundred vertices at most.

#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  constexpr long long unknown = 1'000'000'000'000;
  int vertices = 0;
  std::cin >> vertices;
  std::vector<std::vector<long long>> distance(vertices, std::vector<long long>(vertices, unknown));
  for (int line = 0; line < vertices; ++line) {
    int from = 0;
    std::cin >> from;
    distance[from - 1][from - 1] = 0;
    for (int to = 0; std::cin >> to && to != -1;) std::cin >> distance[from - 1][to - 1];
  }

  for (int via = 0; via < vertices; ++via) {
    for (std::vector<long long>& row : distance) {
      for (int to = 0; to < vertices; ++to) {
        row[to] = std::min(row[to], row[via] + distance[via][to]);
      }
    }
  }

  long long diameter = 0;
  for (const std::vector<long long>& row : distance) {
    diameter = std::max(diameter, *std::max_element(row.begin(), row.end()));
  }
  std::cout << diameter << '\n';
  return 0;
}
