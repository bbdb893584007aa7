#include <stdio.h>

#include "gcd.h"

int main(void) {
  int a = 0;
  int b = 0;
  if (scanf("%d %d", &a, &b) != 2) return 1;
  const int divisor = gcd(a, b);
  printf("%d/%d\n", a / divisor, b / divisor);
  return 0;
}
