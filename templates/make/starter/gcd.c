#include "gcd.h"

int gcd(int a, int b) {
  return a < b ? a : b; /* not right yet */
}
