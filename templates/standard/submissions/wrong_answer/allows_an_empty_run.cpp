#include <algorithm>
#include <iostream>

int main() {
  long long n, value, best = 0, here = 0;
  for (std::cin >> n; n > 0 && std::cin >> value; --n) {
    here = std::max(here + value, 0LL);
    best = std::max(best, here);
  }
  std::cout << best << '\n';
}
