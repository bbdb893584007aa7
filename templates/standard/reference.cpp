// Idea: the best run that ends here is this number alone, or extends the best that ended before it.
//
// Complexity: O(n) time, O(1) memory.

#include <algorithm>
#include <climits>
#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  long long best = LLONG_MIN;
  long long ending_here = 0;
  for (int i = 0; i < n; ++i) {
    int value = 0;
    std::cin >> value;
    ending_here = std::max(ending_here, 0LL) + value;
    best = std::max(best, ending_here);
  }
  std::cout << best << '\n';
}
