#include "list.h"

struct Node* list_append(struct Node* list, int value) {
  return list;
}

struct Node* list_remove(struct Node* list, int value) {
  return list;
}

void list_print(const struct Node* list) {}

void list_free(struct Node* list) {}
