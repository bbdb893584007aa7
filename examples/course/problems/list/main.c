/* Carries out the commands on standard input with the functions of list.c. */
#include <stdio.h>
#include <stdlib.h>

#include "list.h"

int main(void) {
  struct Node* list = NULL;
  char line[64];
  while (fgets(line, sizeof line, stdin) != NULL) {
    const int value = (int)strtol(line + 1, NULL, 10);
    if (line[0] == '+') list = list_append(list, value);
    if (line[0] == '-') list = list_remove(list, value);
    if (line[0] == '?') list_print(list);
  }
  list_free(list);
  return 0;
}
