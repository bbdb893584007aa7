// Idea: each number makes a pair with every equal one before it.
//
// Complexity: O(n log n) time, O(n) memory.

#include <iostream>
#include <map>

int main() {
  int n = 0;
  std::cin >> n;
  std::map<int, int> seen;
  long long pairs = 0;
  for (int value = 0; n > 0 && std::cin >> value; --n) pairs += seen[value]++;
  std::cout << pairs << '\n';
}
