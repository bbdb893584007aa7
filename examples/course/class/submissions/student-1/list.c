#include "list.h"

#include <stdio.h>
#include <stdlib.h>

struct Node* list_append(struct Node* list, int value) {
  struct Node** link = &list;
  while (*link != NULL) link = &(*link)->next;
  *link = calloc(1, sizeof **link);
  if (*link == NULL) abort();
  (*link)->value = value;
  return list;
}

struct Node* list_remove(struct Node* list, int value) {
  struct Node** link = &list;
  while (*link != NULL && (*link)->value != value) link = &(*link)->next;
  struct Node* found = *link;
  if (found != NULL) *link = found->next;
  free(found);
  return list;
}

void list_print(const struct Node* list) {
  printf("[");
  for (; list != NULL; list = list->next) printf("%d%s", list->value, list->next ? ", " : "");
  printf("]\n");
}

void list_free(struct Node* list) {
  while (list != NULL) {
    struct Node* next = list->next;
    free(list);
    list = next;
  }
}
