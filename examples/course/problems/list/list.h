#ifndef LIST_H
#define LIST_H

/* A list is a pointer to its first node. The empty list is NULL. */
struct Node {
  int value;
  struct Node* next;
};

/* Adds the value at the end, and returns the list. */
struct Node* list_append(struct Node* list, int value);

/* Removes the first node that has the value, if there is one, and returns the list. */
struct Node* list_remove(struct Node* list, int value);

/* Prints one line, such as [1, 2, 3]. */
void list_print(const struct Node* list);

void list_free(struct Node* list);

#endif
