// Idea: the largest number is a peak.
//
// Complexity: O(n) time and memory.

#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<int> values(n);
  for (int& value : values) std::cin >> value;
  std::cout << std::max_element(values.begin(), values.end()) - values.begin() + 1 << '\n';
}
