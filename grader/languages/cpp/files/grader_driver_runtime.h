/* What a generated call needs of the runtime. It follows the author's code, so it includes nothing
 * and declares only names that start with grader_. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ grader_size; /* NOLINT(modernize-use-using): this is also C */

/* The generated call. */
void grader_call(void);

/* Reads or writes a value as C lays it out. `kind` counts from 0 through int, long long, double,
 * bool and string; `sizes` has an entry for each level of `depth`. */
void grader_read(void* value, int kind, int depth, grader_size* sizes);
void grader_write(const void* value, int kind, int depth, const grader_size* sizes);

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
