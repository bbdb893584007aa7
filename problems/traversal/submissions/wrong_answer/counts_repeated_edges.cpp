// Counts edges in the matrix but follows only entries of 1, so a repeated edge vanishes.

#include <cstdio>
#include <queue>
#include <vector>

using Matrix = std::vector<std::vector<int>>;

void depth_first(const Matrix& joined, std::vector<bool>& seen, int vertex) {
  seen[vertex] = true;
  std::printf("%d ", vertex);
  for (int next = 1; next < static_cast<int>(joined.size()); ++next) {
    if (joined[vertex][next] == 1 && !seen[next]) depth_first(joined, seen, next);
  }
}

void breadth_first(const Matrix& joined, int start) {
  std::vector<bool> seen(joined.size());
  std::queue<int> waiting;
  seen[start] = true;
  waiting.push(start);
  while (!waiting.empty()) {
    const int vertex = waiting.front();
    waiting.pop();
    std::printf("%d ", vertex);
    for (int next = 1; next < static_cast<int>(joined.size()); ++next) {
      if (joined[vertex][next] == 1 && !seen[next]) {
        seen[next] = true;
        waiting.push(next);
      }
    }
  }
}

int main() {
  int n = 0;
  int m = 0;
  int start = 0;
  if (std::scanf("%d %d %d", &n, &m, &start) != 3) return 1;
  Matrix joined(n + 1, std::vector<int>(n + 1));
  for (int i = 0; i < m; ++i) {
    int a = 0;
    int b = 0;
    if (std::scanf("%d %d", &a, &b) != 2) return 1;
    joined[a][b] += 1;
    joined[b][a] += 1;
  }
  std::vector<bool> seen(n + 1);
  depth_first(joined, seen, start);
  std::printf("\n");
  breadth_first(joined, start);
  std::printf("\n");
}
