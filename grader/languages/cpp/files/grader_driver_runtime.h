/* What a generated call needs of the runtime. It follows the author's code, so it includes nothing
 * and declares only names that start with grader_. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ grader_size; /* NOLINT(modernize-use-using): this is also C */

/* The generated call. */
void grader_call(void);

/* The kinds of value, in the order of the grader's own Type::Scalar. */
enum {
  grader_int,
  grader_long,
  grader_real,
  grader_bool,
  grader_string,
  grader_char,
  grader_list,
  grader_tree
};

/* An array has a size for each level. If there are `columns`, they give the size of each row. */
struct grader_shape {
  grader_size sizes[4];
  int* columns;
};

/* Reads or writes a value as C lays it out. */
void grader_read(void* value, int kind, int depth, struct grader_shape* shape);
void grader_write(const void* value, int kind, int depth, const struct grader_shape* shape);
grader_size grader_width(int kind, int depth);
void* grader_allocate(grader_size size);

/* Says how to make a node of that kind, and where its value and its links are. */
void grader_use_nodes(int kind, void* (*make)(long long), long long (*value)(void*),
                      void** (*link)(void*, int));
void* grader_read_nodes(int kind);
void grader_write_nodes(int kind, void* first);

/* For an array that comes without its length. */
void grader_watch_blocks(int kind);
void grader_write_unsized(const void* array, int kind, int depth);

char grader_read_char(void);
long long grader_read_integer(void);
double grader_read_real(void);
void grader_read_bytes(char* bytes, grader_size size);
void grader_write_raw(const char* json);
void grader_write_integer(long long value);
void grader_write_real(double value);
void grader_write_string(const char* bytes, grader_size size);

#ifdef __cplusplus
}
#endif
