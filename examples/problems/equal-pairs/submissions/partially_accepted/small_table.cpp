#include <iostream>

int seen[128];

int main() {
  long long n, value, pairs = 0;
  for (std::cin >> n; n > 0 && std::cin >> value; --n) pairs += seen[value % 128]++;
  std::cout << pairs << '\n';
}
