/* The part of the C and C++ drivers that needs the C library. It compiles as either language. */
#include "grader_driver_runtime.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { most_nodes = 2000000 };

static struct {
  void* (*make)(long long);
  long long (*value)(void*);
  void** (*link)(void*, int);
} node_types[2];

static FILE* result_file(void) {
  static FILE* file;
  if (!file) file = fdopen(3, "w");
  if (!file) abort();
  return file;
}

long long grader_read_integer(void) {
  long long value = 0;
  if (scanf("%lld%*c", &value) != 1) abort();
  return value;
}

double grader_read_real(void) {
  double value = 0;
  if (scanf("%lf%*c", &value) != 1) abort();
  return value;
}

void grader_read_bytes(char* bytes, grader_size size) {
  if (fread(bytes, 1, size, stdin) != size) abort();
}

/* A letter of several bytes does not fit, and gives its first. */
char grader_read_char(void) {
  char bytes[4] = {0};
  grader_read_bytes(bytes, (grader_size)grader_read_integer());
  return bytes[0];
}

void grader_write_raw(const char* json) {
  fputs(json, result_file());
}

void grader_write_integer(long long value) {
  fprintf(result_file(), "%lld", value);
}

void grader_write_real(double value) {
  fprintf(result_file(), "%.17g", value);
}

void grader_write_string(const char* bytes, grader_size size) {
  fputc('"', result_file());
  for (grader_size i = 0; i < size; ++i) {
    const unsigned char byte = (unsigned char)bytes[i];
    if (byte < ' ' || byte == '"' || byte == '\\') {
      fprintf(result_file(), "\\u%04x", byte);
    } else {
      fputc(byte, result_file());
    }
  }
  fputc('"', result_file());
}

void* grader_allocate(grader_size size) {
  void* block = calloc(size, 1);
  if (!block) abort();
  return block;
}

void grader_use_nodes(int kind, void* (*make)(long long), long long (*value)(void*),
                      void** (*link)(void*, int)) {
  node_types[kind - grader_list].make = make;
  node_types[kind - grader_list].value = value;
  node_types[kind - grader_list].link = link;
}

void* grader_read_nodes(int kind) {
  static void** last_tree; /* its nodes, and then null */
  const int type = kind - grader_list;
  const long long count = grader_read_integer();
  if (count < 0) {
    const long long value = grader_read_integer();
    void** node = last_tree;
    while (*node && node_types[type].value(*node) != value) ++node;
    return *node;
  }
  void** nodes = (void**)grader_allocate(((grader_size)count + 1) * sizeof(void*));
  long long* links = (long long*)grader_allocate((2 * (grader_size)count + 1) * sizeof(long long));
  for (long long i = 0; i < count; ++i) {
    nodes[i] = node_types[type].make(grader_read_integer());
    for (int side = 0; side <= type; ++side)
      links[2 * i + side] = type ? grader_read_integer() : i + 1;
  }
  for (long long i = 0; i < count; ++i) {
    for (int side = 0; side <= type; ++side)
      *node_types[type].link(nodes[i], side) =
          links[2 * i + side] ? nodes[links[2 * i + side]] : NULL;
  }
  void* first = nodes[0];
  free(links);
  free((void*)(type ? last_tree : nodes));
  if (type) last_tree = nodes;
  return first;
}

/* Level by level, without the nulls at the end. */
void grader_write_nodes(int kind, void* first) {
  const int type = kind - grader_list;
  grader_size room = 64;
  grader_size end = 1;
  grader_size written = 0;
  void** queue = (void**)grader_allocate(room * sizeof(void*));
  queue[0] = first;
  grader_write_raw("[");
  for (grader_size i = 0, seen = 0; i < end && seen < most_nodes; ++i) {
    if (!queue[i]) continue;
    for (; written < i; ++written) grader_write_raw(",null");
    if (written++ > 0) grader_write_raw(",");
    grader_write_integer(node_types[type].value(queue[i]));
    if (end + 2 > room) {
      room *= 2;
      void** const larger = (void**)realloc((void*)queue, room * sizeof(void*));
      if (!larger) abort();
      queue = larger;
    }
    for (int side = 0; side <= type; ++side) queue[end++] = *node_types[type].link(queue[i], side);
    ++seen;
  }
  grader_write_raw("]");
  free((void*)queue);
}

grader_size grader_width(int kind, int depth) {
  if (depth > 0 || kind == grader_string || kind >= grader_list) return sizeof(void*);
  if (kind == grader_bool || kind == grader_char) return 1;
  return kind == grader_int ? sizeof(int) : sizeof(long long);
}

static void read_item(void* value, int kind) {
  if (kind == grader_string) {
    const grader_size count = (grader_size)grader_read_integer();
    grader_read_bytes(*(char**)value = (char*)grader_allocate(count + 1), count);
  } else if (kind >= grader_list) {
    *(void**)value = grader_read_nodes(kind);
  } else if (kind == grader_char) {
    *(char*)value = grader_read_char();
  } else if (kind == grader_real) {
    *(double*)value = grader_read_real();
  } else if (kind == grader_long) {
    *(long long*)value = grader_read_integer();
  } else if (kind == grader_int) {
    *(int*)value = (int)grader_read_integer();
  } else {
    *(bool*)value = grader_read_integer() != 0;
  }
}

static void read_level(void* value, int kind, int depth, struct grader_shape* shape, int level) {
  if (level == depth) {
    read_item(value, kind);
    return;
  }
  const grader_size count = shape->sizes[level] = (grader_size)grader_read_integer();
  const grader_size width = grader_width(kind, depth - level - 1);
  char* items = *(char**)value = (char*)grader_allocate((count + 1) * width);
  const bool has_rows = level == 0 && depth > 1;
  if (has_rows) shape->columns = (int*)grader_allocate((count + 1) * sizeof(int));
  for (grader_size i = 0; i < count; ++i) {
    read_level(items + i * width, kind, depth, shape, level + 1);
    if (has_rows) shape->columns[i] = (int)shape->sizes[1];
  }
}

void grader_read(void* value, int kind, int depth, struct grader_shape* shape) {
  read_level(value, kind, depth, shape, 0);
}

static void write_item(const void* value, int kind) {
  if (kind == grader_string) {
    const char* text = *(const char* const*)value;
    text ? grader_write_string(text, strlen(text)) : grader_write_raw("null");
  } else if (kind >= grader_list) {
    grader_write_nodes(kind, *(void* const*)value);
  } else if (kind == grader_char) {
    grader_write_string((const char*)value, 1);
  } else if (kind == grader_real) {
    grader_write_real(*(const double*)value);
  } else if (kind == grader_bool) {
    grader_write_raw(*(const bool*)value ? "true" : "false");
  } else {
    grader_write_integer(kind == grader_int ? *(const int*)value : *(const long long*)value);
  }
}

void grader_write(const void* value, int kind, int depth, const struct grader_shape* shape) {
  if (depth == 0) {
    write_item(value, kind);
    return;
  }
  const char* items = *(const char* const*)value;
  struct grader_shape row = {{shape->sizes[1], shape->sizes[2], shape->sizes[3], 0}, NULL};
  grader_write_raw("[");
  for (grader_size i = 0; i < shape->sizes[0]; ++i) {
    if (i > 0) grader_write_raw(",");
    if (shape->columns) row.sizes[0] = (grader_size)shape->columns[i];
    grader_write(items + i * grader_width(kind, depth - 1), kind, depth - 1, &row);
  }
  grader_write_raw("]");
}

/* The linker's --wrap=main starts the program here. */
#ifdef __cplusplus
extern "C"
#endif
    int
    __wrap_main(void) { /* NOLINT(bugprone-reserved-identifier,readability-identifier-naming) */
  grader_call();
  grader_write_raw("\n");
  return fflush(result_file()) == 0 ? 0 : 1;
}
