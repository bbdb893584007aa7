#include "list.h"

#include <stdlib.h>

struct node* list_push(struct node* list, int value) {
  return list;
}

struct node* list_remove_all(struct node* list, int value) {
  return list;
}

void list_free(struct node* list) {}
