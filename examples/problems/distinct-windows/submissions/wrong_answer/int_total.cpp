// Keeps the sum in an int, which overflows when there are many long windows.
#include <iostream>
#include <map>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  int n = 0;
  int k = 0;
  std::cin >> n >> k;
  std::vector<int> a(n);
  for (int& value : a) std::cin >> value;

  std::map<int, int> occurrences;
  int total = 0;
  for (int i = 0; i < n; ++i) {
    ++occurrences[a[i]];
    if (i >= k && --occurrences[a[i - k]] == 0) occurrences.erase(a[i - k]);
    if (i >= k - 1) total += static_cast<int>(occurrences.size());
  }
  std::cout << total << '\n';
}
