#include "gcd.h"

int gcd(int a, int b) {
  return 1;
}
