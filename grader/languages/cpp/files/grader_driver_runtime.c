/* The part of the C and C++ drivers that needs the C library. It compiles as either language. */
#include "grader_driver_runtime.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kind_int, kind_long, kind_real, kind_bool, kind_string };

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

static grader_size width_of(int kind, int depth) {
  if (depth > 0 || kind == kind_string) return sizeof(void*);
  if (kind == kind_bool) return sizeof(bool);
  return kind == kind_int ? sizeof(int) : sizeof(long long);
}

void grader_read(void* value, int kind, int depth, grader_size* sizes) {
  if (depth > 0 || kind == kind_string) {
    const grader_size count = (grader_size)grader_read_integer();
    const grader_size width = depth > 0 ? width_of(kind, depth - 1) : 1;
    char* items = *(char**)value = (char*)calloc(count + 1, width);
    if (depth == 0) {
      grader_read_bytes(items, count);
      return;
    }
    sizes[0] = count;
    for (grader_size i = 0; i < count; ++i)
      grader_read(items + i * width, kind, depth - 1, sizes + 1);
  } else if (kind == kind_real) {
    *(double*)value = grader_read_real();
  } else if (kind == kind_long) {
    *(long long*)value = grader_read_integer();
  } else if (kind == kind_int) {
    *(int*)value = (int)grader_read_integer();
  } else {
    *(bool*)value = grader_read_integer() != 0;
  }
}

void grader_write(const void* value, int kind, int depth, const grader_size* sizes) {
  if (depth > 0) {
    const char* items = *(const char* const*)value;
    grader_write_raw("[");
    for (grader_size i = 0; i < sizes[0]; ++i) {
      if (i > 0) grader_write_raw(",");
      grader_write(items + i * width_of(kind, depth - 1), kind, depth - 1, sizes + 1);
    }
    grader_write_raw("]");
  } else if (kind == kind_string) {
    const char* text = *(const char* const*)value;
    text ? grader_write_string(text, strlen(text)) : grader_write_raw("null");
  } else if (kind == kind_real) {
    grader_write_real(*(const double*)value);
  } else if (kind == kind_bool) {
    grader_write_raw(*(const bool*)value ? "true" : "false");
  } else {
    grader_write_integer(kind == kind_int ? *(const int*)value : *(const long long*)value);
  }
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
