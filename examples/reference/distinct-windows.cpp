// Slides the window along the array, keeping how often each value occurs in it. A value leaves
// the map when its count reaches zero, so the map's size is the number of different values.
// O(n log k) time, O(n) memory.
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
  long long total = 0;
  for (int i = 0; i < n; ++i) {
    ++occurrences[a[i]];
    if (i >= k && --occurrences[a[i - k]] == 0) occurrences.erase(a[i - k]);
    if (i >= k - 1) total += static_cast<long long>(occurrences.size());
  }
  std::cout << total << '\n';
}
