/* Finds the memory that a program has lost by the time it ends, as LeakSanitizer does, but without
 * ptrace. It takes the place of malloc in a program that is linked dynamically with glibc, and
 * needs --wrap=main and --wrap=exit.
 *
 * A block is lost if no pointer leads to it from a static or a thread's variable, or from the stack
 * of a call to exit. The last line of standard error is then `grader-leaks: BYTES BLOCKS ADDRESS…`,
 * with the calls that allocated the oldest of them. */
/* NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): glibc's names */
#define _GNU_SOURCE
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

void* __libc_calloc(size_t count, size_t size);
void __libc_free(void* start);
int __real_main(int count, char** arguments, char** environment);
_Noreturn void __real_exit(int status);
extern char __executable_start[], _end[];
extern const uint32_t _thread_db_sizeof_pthread __attribute__((weak));
/* NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming) */

enum { most_calls = 12, most_traced = 100000, most_told = 4 };

/* It lies just before what the program gets. */
struct block {
  struct block* older;
  struct block* newer;
  char* start; /* as glibc gave it */
  size_t size;
  const char* caller;
  struct block* next_to_scan;
  bool is_reached;
  _Alignas(16) uint32_t calls[most_calls]; /* in the executable, as offsets from its start */
};

static struct block* newest;
static size_t live, traced;
static bool is_locked;
static _Thread_local bool is_tracing;
static pid_t own_process;
static int report;
static const char* stack_top;    /* null before main */
static const char* stack_bottom; /* of what is still in use */

static void lock(void) {
  while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) sched_yield();
}

static void unlock(void) {
  __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

static void trace(struct block* block) {
  void* frames[2 * most_calls];
  is_tracing = true; /* backtrace allocates too */
  const int count = backtrace(frames, 2 * most_calls);
  is_tracing = false;
  for (int i = 0, kept = 0; i < count && kept < most_calls; ++i) {
    const char* call = (const char*)frames[i] - 1;
    if (call > __executable_start && call < _end)
      block->calls[kept++] = (uint32_t)(call - __executable_start);
  }
}

/* It is cleared, since an old pointer in it would hide a leak. So would glibc's own pointer to the
 * next block, but for the room at the end. */
static void* allocate(size_t size, size_t alignment, const void* caller) {
  char* start = size <= PTRDIFF_MAX && alignment <= INT32_MAX
                    ? __libc_calloc(1, sizeof(struct block) + alignment + size + 16)
                    : NULL;
  if (!start) {
    errno = ENOMEM;
    return NULL;
  }
  const uintptr_t first = (uintptr_t)start + sizeof(struct block);
  struct block* block = (struct block*)(start + (alignment > 16 ? -first % alignment : 0));
  *block = (struct block){.start = start, .size = size, .caller = caller};
  if (stack_top && !is_tracing && traced++ < most_traced) trace(block);
  lock();
  block->older = newest;
  if (newest) newest->newer = block;
  newest = block;
  ++live;
  unlock();
  return block + 1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void* malloc(size_t size) {
  return allocate(size, 0, __builtin_return_address(0));
}

void* calloc(size_t count, size_t size) {
  const size_t all = size && count > SIZE_MAX / size ? SIZE_MAX : count * size;
  return allocate(all, 0, __builtin_return_address(0));
}

void* memalign(size_t alignment, size_t size) {
  return allocate(size, alignment, __builtin_return_address(0));
}

void* aligned_alloc(size_t alignment, size_t size) {
  return allocate(size, alignment, __builtin_return_address(0));
}

void* valloc(size_t size) {
  return allocate(size, (size_t)getpagesize(), __builtin_return_address(0));
}

int posix_memalign(void** result, size_t alignment, size_t size) {
  *result = allocate(size, alignment, __builtin_return_address(0));
  return *result ? 0 : ENOMEM;
}

size_t malloc_usable_size(void* memory) {
  return memory ? ((struct block*)memory - 1)->size : 0;
}

void free(void* memory) {
  if (!memory) return;
  const struct block* block = (struct block*)memory - 1;
  lock();
  if (block->older) block->older->newer = block->newer;
  *(block->newer ? &block->newer->older : &newest) = block->older;
  --live;
  unlock();
  __libc_free(block->start);
}

void* realloc(void* old, size_t size) {
  const size_t had = malloc_usable_size(old);
  void* memory = old && size == 0 ? NULL : allocate(size, 0, __builtin_return_address(0));
  if (memory && old) memcpy(memory, old, size < had ? size : had);
  if (memory || size == 0) free(old);
  return memory;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

struct search {
  struct block** blocks; /* by address */
  size_t count;
  struct block* to_scan;
};

static int by_address(const void* one, const void* other) {
  const char* left = *(char* const*)one;
  const char* right = *(char* const*)other;
  return (left > right) - (left < right);
}

/* A pointer just before or after a block counts too, as for an array that starts at index 1. */
static int place_of(const void* address, const void* entry) {
  const struct block* block = *(struct block* const*)entry;
  if ((const char*)address < (const char*)block) return -1;
  return (const char*)address > (const char*)(block + 1) + block->size;
}

static void reach(struct search* search, struct block* block) {
  if (block->is_reached) return;
  block->is_reached = true;
  block->next_to_scan = search->to_scan;
  search->to_scan = block;
}

static void scan(struct search* search, const char* start, size_t size) {
  for (size_t at = -(uintptr_t)start % sizeof(void*); at + sizeof(void*) <= size;
       at += sizeof(void*)) {
    const void* address = NULL;
    memcpy((void*)&address, start + at, sizeof address);
    if (!address) continue;
    struct block** found = (struct block**)bsearch(address, (void*)search->blocks, search->count,
                                                   sizeof(void*), place_of);
    if (found) reach(search, *found);
  }
}

static int scan_module(struct dl_phdr_info* module, size_t size, void* context) {
  (void)size;
  struct search* search = context;
  for (int i = 0; i < module->dlpi_phnum; ++i) {
    const ElfW(Phdr)* segment = &module->dlpi_phdr[i];
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const char* start = (const char*)(module->dlpi_addr + segment->p_vaddr);
    if (segment->p_type == PT_TLS && module->dlpi_tls_data)
      scan(search, module->dlpi_tls_data, segment->p_memsz);
    if (segment->p_type != PT_LOAD) continue;
    if (segment->p_flags & PF_W) scan(search, start, segment->p_memsz);
    /* The loader keeps its pointers where no search could find them. */
    for (size_t j = 0; module->dlpi_addr == getauxval(AT_BASE) && j < search->count; ++j) {
      const char* caller = search->blocks[j]->caller;
      if (caller >= start && caller < start + segment->p_memsz) reach(search, search->blocks[j]);
    }
  }
  return 0;
}

/* Returns how many blocks it did not reach. */
static size_t follow_pointers(struct search* search) {
  dl_iterate_phdr(scan_module, search);
  scan(search, stack_bottom, (size_t)(stack_top - stack_bottom));
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  scan(search, (const char*)pthread_self(),
       &_thread_db_sizeof_pthread ? _thread_db_sizeof_pthread : 1600);
  while (search->to_scan) {
    const struct block* block = search->to_scan;
    search->to_scan = block->next_to_scan;
    scan(search, (const char*)(block + 1), block->size);
  }
  size_t lost = 0;
  for (size_t i = 0; i < search->count; ++i) lost += !search->blocks[i]->is_reached;
  return lost;
}

static int note_offset(struct dl_phdr_info* executable, size_t size, void* offset) {
  (void)size;
  *(uintptr_t*)offset = (uintptr_t)__executable_start - executable->dlpi_addr;
  return 1;
}

static void tell(const struct block* oldest, size_t lost) {
  size_t bytes = 0;
  for (const struct block* block = oldest; block; block = block->newer)
    bytes += block->is_reached ? 0 : block->size;
  uintptr_t offset = 0;
  dl_iterate_phdr(note_offset, &offset);
  char line[64 + 20 * most_calls * most_told];
  int length = sprintf(line, "\ngrader-leaks: %zu %zu", bytes, lost);
  int told = 0;
  for (const struct block* block = oldest; block && told < most_told; block = block->newer) {
    if (block->is_reached) continue;
    ++told;
    for (int i = 0; i < most_calls && block->calls[i]; ++i)
      length += sprintf(line + length, " %zx", (size_t)(offset + block->calls[i]));
  }
  line[length++] = '\n';
  (void)!write(report, line, (size_t)length);
}

/* What another thread's stack holds is not known. One that was joined needs a moment to vanish. */
static bool is_only_thread(void) {
  struct stat tasks;
  for (int tries = 0; tries < 200; ++tries) {
    if (stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink <= 3) return true;
    usleep(1000);
  }
  return false;
}

__attribute__((destructor(101))) static void find_leaks(void) {
  if (!stack_bottom || getpid() != own_process || !is_only_thread()) return;
  struct search search = {(struct block**)__libc_calloc(live + 1, sizeof(void*)), 0, NULL};
  if (!search.blocks) return;
  for (struct block* block = newest; block; block = block->older)
    search.blocks[search.count++] = block;
  const struct block* oldest = search.count ? search.blocks[search.count - 1] : NULL;
  qsort((void*)search.blocks, search.count, sizeof(void*), by_address);
  struct block* volatile last = newest;
  newest = NULL; /* it is a static variable too */
  const size_t lost = follow_pointers(&search);
  newest = last;
  if (lost) tell(oldest, lost);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names */
int __wrap_main(int count, char** arguments, char** environment) {
  own_process = getpid();
  report = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 100);
  stack_top = __builtin_frame_address(0);
  const int status = __real_main(count, arguments, environment);
  stack_bottom = stack_top;
  return status;
}

__attribute__((noinline)) static void note_stack(void) {
  stack_bottom = __builtin_frame_address(0);
}

_Noreturn void __wrap_exit(int status) {
  __builtin_unwind_init(); /* which puts the registers on the stack */
  if (stack_top && !stack_bottom) note_stack();
  __real_exit(status);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming) */
