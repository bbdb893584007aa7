// Sorts a copy of every window: right, but O(n k log k).
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  int n = 0;
  int k = 0;
  std::cin >> n >> k;
  std::vector<int> a(n);
  for (int& value : a) std::cin >> value;

  long long total = 0;
  for (int start = 0; start + k <= n; ++start) {
    std::vector<int> window(a.begin() + start, a.begin() + start + k);
    std::sort(window.begin(), window.end());
    total += std::unique(window.begin(), window.end()) - window.begin();
  }
  std::cout << total << '\n';
}
