// Idea: take 4s, but pay the last 6 as 3 + 3, and what is left as one coin or as 1s.
//
// Complexity: O(n) time.

#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  for (; n >= 4 && n != 6; n -= 4) std::cout << "4 ";
  for (; n >= 3; n -= 3) std::cout << "3 ";
  for (; n >= 1; --n) std::cout << "1 ";
  std::cout << '\n';
}
