/* Finds the end of an array that a function returns without its length. The linker sends every
 * allocation through here, which notes the block and fills it with a mark.
 *
 * An array is written as [extent, room, items]. `items` ends with the last that the function wrote,
 * and `room` is how many it asked for. The program never learns how long the answer is. */
#include <malloc.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "grader_driver_runtime.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names */
void* __real_malloc(size_t size);
void* __real_calloc(size_t count, size_t size);
void* __real_realloc(void* old, size_t size);
extern char __executable_start[], _end[];

enum { extent_written, extent_zeros_may_follow, extent_unknown };
enum { unwritten = 0xa5, small_block = 1 << 16 };

struct block {
  char* start;
  size_t asked;
  size_t usable;
  size_t serial; /* a freed block stays listed, so of two that overlap the later one counts */
  int fill;
};

static struct block* table; /* open addressing, by `start` */
static size_t capacity, listed, serials;
static bool is_watching, is_locked;
static int mark;
static size_t large_left = 16 << 20; /* marking makes pages count as used, so it is rationed */
static size_t static_left = 1 << 21; /* items of arrays whose end is unknown */

static struct block* slot_of(const char* start) {
  size_t i = ((uintptr_t)start * 0x9e3779b97f4a7c15U >> 24) % capacity;
  while (table[i].start && table[i].start != start) i = (i + 1) % capacity;
  return &table[i];
}

static void grow(void) {
  struct block* old = table;
  const size_t count = capacity;
  capacity = count ? 2 * count : 1024;
  table = __real_calloc(capacity, sizeof *table);
  if (!table) abort();
  for (size_t i = 0; i < count; ++i) {
    if (old[i].start) *slot_of(old[i].start) = old[i];
  }
  free(old);
}

static void lock(void) {
  while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) continue;
}

/* Lists the block, and fills all but its first `kept` bytes. */
static void* note(char* start, size_t asked, size_t kept, int fill) {
  if (!start || !is_watching) return start;
  const size_t usable = malloc_usable_size(start);
  if (kept < usable) memset(start + kept, fill, usable - kept);
  lock();
  if (2 * listed >= capacity) grow();
  struct block* slot = slot_of(start);
  listed += !slot->start;
  *slot = (struct block){start, asked, usable, ++serials, fill};
  __atomic_clear(&is_locked, __ATOMIC_RELEASE);
  return start;
}

void* __wrap_calloc(size_t count, size_t size) {
  return note(__real_calloc(count, size), count * size, count * size, 0);
}

void* __wrap_malloc(size_t size) {
  if (size > small_block && size > large_left) return __wrap_calloc(size, 1);
  if (size > small_block) large_left -= size;
  return note(__real_malloc(size), size, 0, mark);
}

void* __wrap_realloc(void* old, size_t size) {
  if (!old) return __wrap_malloc(size);
  lock();
  const struct block known = capacity ? *slot_of(old) : (struct block){0};
  __atomic_clear(&is_locked, __ATOMIC_RELEASE);
  const size_t kept = size < known.asked ? size : malloc_usable_size(old);
  return note(__real_realloc(old, size), size, kept, known.start ? known.fill : mark);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming) */

void grader_watch_blocks(int kind) {
  /* A missing string shows as a null pointer, and a mark would only spoil the others' ends. */
  mark = kind == grader_string ? 0 : unwritten;
  is_watching = true;
  grow();
}

static bool holds(const struct block* block, const char* address) {
  return block->start && address >= block->start && address < block->start + block->usable;
}

/* The block that `address` lies in. Its `start` is null if there is none. */
static struct block block_at(const char* address) {
  static struct block last;
  if (!address) return (struct block){0};
  if (slot_of(address)->start) return *slot_of(address);
  if (holds(&last, address)) return last;
  last = (struct block){0};
  for (size_t i = 0; i < capacity; ++i) {
    if (holds(&table[i], address) && table[i].serial > last.serial) last = table[i];
  }
  return last;
}

static bool is_static(const char* address) {
  return address >= __executable_start && address < _end;
}

static bool is_utf8(const unsigned char* text) {
  while (*text) {
    const unsigned char lead = *text++;
    if ((lead >= 0x80 && lead < 0xc2) || lead > 0xf4) return false;
    for (int more = (lead >= 0xc2) + (lead >= 0xe0) + (lead >= 0xf0); more > 0; --more) {
      if ((*text++ & 0xc0) != 0x80) return false;
    }
  }
  return true;
}

/* Of strings or of rows, which end before the first pointer that leads to none. */
static size_t count_pointers(const char* const* items, size_t most, bool are_strings) {
  size_t count = 0;
  while (count < most && (is_static(items[count]) || block_at(items[count]).start) &&
         (!are_strings || is_utf8((const unsigned char*)items[count])))
    ++count;
  return count;
}

static size_t count_written(const char* items, size_t most, size_t width, int fill) {
  size_t end = most * width;
  while (end > 0 && (unsigned char)items[end - 1] == fill) --end;
  return (end + width - 1) / width;
}

static void write_array(const char* items, int kind, int depth, size_t most_static);

static void write_item(const char* item, int kind, int depth) {
  if (depth > 0) {
    write_array(*(const char* const*)item, kind, depth, 1 << 12);
  } else if ((kind == grader_real && !isfinite(*(const double*)item)) ||
             (kind == grader_bool && (unsigned char)*item > 1)) {
    grader_write_raw("null");
  } else {
    const struct grader_shape none = {{0}, 0};
    grader_write(item, kind, 0, &none);
  }
}

static void write_array(const char* items, int kind, int depth, size_t most_static) {
  const size_t width = grader_width(kind, depth - 1);
  struct block block = is_static(items) ? (struct block){0} : block_at(items);
  int extent = block.fill ? extent_written : extent_zeros_may_follow;
  if (is_static(items)) {
    const size_t most = (most_static < static_left ? most_static : static_left) * width;
    const size_t size = (size_t)(_end - items) < most ? (size_t)(_end - items) : most;
    block = (struct block){(char*)items, size, size, 0, 0};
    extent = extent_unknown;
  }
  const size_t offset = block.start ? (size_t)(items - block.start) : 0;
  const size_t most = (block.usable - offset) / width;
  const bool has_pointers = depth > 1 || kind == grader_string;
  const size_t count = has_pointers ? count_pointers((const char* const*)items, most, depth == 1)
                                    : count_written(items, most, width, block.fill);
  size_t room = block.asked > offset ? (block.asked - offset) / width : 0;
  if (has_pointers && extent != extent_unknown) extent = extent_written;
  if (has_pointers && extent == extent_unknown) room = count;
  if (extent == extent_unknown) static_left -= count;
  grader_write_raw("[");
  grader_write_integer(extent);
  grader_write_raw(",");
  grader_write_integer((long long)room);
  grader_write_raw(",[");
  for (size_t i = 0; i < count; ++i) {
    if (i > 0) grader_write_raw(",");
    write_item(items + i * width, kind, depth - 1);
  }
  grader_write_raw("]]");
}

void grader_write_unsized(const void* array, int kind, int depth) {
  is_watching = false;
  write_array(array, kind, depth, 1 << 20);
}
