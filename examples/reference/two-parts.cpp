// Idea: 1 is odd, and so is an even number less 1.
//
// Complexity: O(1).

#include <iostream>

int main() {
  long long n = 0;
  std::cin >> n;
  std::cout << 1 << ' ' << n - 1 << '\n';
}
