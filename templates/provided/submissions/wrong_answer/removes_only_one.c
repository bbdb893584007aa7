#include "list.h"

#include <stdlib.h>

struct node* list_push(struct node* list, int value) {
  struct node* first = malloc(sizeof *first);
  first->value = value;
  first->next = list;
  return first;
}

struct node* list_remove_all(struct node* list, int value) {
  struct node** link = &list;
  while (*link != NULL) {
    struct node* at = *link;
    if (at->value == value) {
      *link = at->next;
      free(at);
      break;
    }
    link = &at->next;
  }
  return list;
}

void list_free(struct node* list) {
  while (list != NULL) {
    struct node* next = list->next;
    free(list);
    list = next;
  }
}
