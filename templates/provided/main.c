#include <stdio.h>

#include "list.h"

int main(void) {
  int count = 0;
  int unwanted = 0;
  if (scanf("%d %d", &count, &unwanted) != 2) return 1;
  struct node* list = NULL;
  for (int value = 0; count > 0 && scanf("%d", &value) == 1; --count) list = list_push(list, value);
  list = list_remove_all(list, unwanted);
  for (const struct node* at = list; at != NULL; at = at->next) printf("%d -> ", at->value);
  puts("end");
  list_free(list);
  return 0;
}
