// Does as little as a program can and still be judged.

#include <unistd.h>

int main(void) {
  return write(STDOUT_FILENO, "1\n", 2) != 2;
}
