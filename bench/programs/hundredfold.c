// Prints its input a hundred times: a large output that costs only the writing.

#include <stdio.h>

int main(void) {
  static char text[1 << 21];
  const size_t size = fread(text, 1, sizeof text, stdin);
  for (int i = 0; i < 100; ++i) fwrite(text, 1, size, stdout);
  return 0;
}
