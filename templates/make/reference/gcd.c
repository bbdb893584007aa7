// Idea: what divides both numbers also divides the remainder of one by the other.
//
// Complexity: O(log min(a, b)) time.

#include "gcd.h"

int gcd(int a, int b) {
  return b == 0 ? a : gcd(b, a % b);
}
